namespace Orrery;

/// <summary>Three 32-bit floats. Y is up.</summary>
public readonly record struct Vec3(float X, float Y, float Z)
{
    /// <summary>Rounds each part to 32 bits.</summary>
    public Vec3(double x, double y, double z)
        : this((float)x, (float)y, (float)z) { }

    public static Vec3 Zero => default;

    public static Vec3 One => All(1);

    public float Length => System.MathF.Sqrt(Dot(this));

    /// <summary>With a length of 1, unless it has none.</summary>
    public Vec3 Normalized() => Length is var length and not 0 ? this / length : this;

    public float Dot(Vec3 other) => X * other.X + Y * other.Y + Z * other.Z;

    public Vec3 Cross(Vec3 other) =>
        new(Y * other.Z - Z * other.Y, Z * other.X - X * other.Z, X * other.Y - Y * other.X);

    public Vec3 Lerp(Vec3 to, double t) => (float)t >= 1 ? to : this + (to - this) * t;

    public override string ToString() => $"({X}, {Y}, {Z})";

    public static Vec3 operator +(Vec3 a, Vec3 b) =>
        new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    public static Vec3 operator -(Vec3 a, Vec3 b) =>
        new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

    public static Vec3 operator *(Vec3 a, Vec3 b) =>
        new(a.X * b.X, a.Y * b.Y, a.Z * b.Z);

    public static Vec3 operator /(Vec3 a, Vec3 b) =>
        new(a.X / b.X, a.Y / b.Y, a.Z / b.Z);

    public static Vec3 operator -(Vec3 a) => new(-a.X, -a.Y, -a.Z);

    public static Vec3 operator *(Vec3 a, double factor) => a * All((float)factor);

    public static Vec3 operator *(double factor, Vec3 a) => a * factor;

    public static Vec3 operator /(Vec3 a, double divisor) => a / All((float)divisor);

    private static Vec3 All(float part) => new(part, part, part);
}
