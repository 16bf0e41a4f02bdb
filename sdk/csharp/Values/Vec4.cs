namespace Orrery;

/// <summary>Four 32-bit floats.</summary>
public readonly record struct Vec4(float X, float Y, float Z, float W)
{
    /// <summary>Rounds each part to 32 bits.</summary>
    public Vec4(double x, double y, double z, double w)
        : this((float)x, (float)y, (float)z, (float)w) { }

    public static Vec4 Zero => default;

    public static Vec4 One => All(1);

    public float Length => System.MathF.Sqrt(Dot(this));

    /// <summary>With a length of 1, unless it has none.</summary>
    public Vec4 Normalized() => Length is var length and not 0 ? this / length : this;

    public float Dot(Vec4 other) => X * other.X + Y * other.Y + Z * other.Z + W * other.W;

    public Vec4 Lerp(Vec4 to, double t) => (float)t >= 1 ? to : this + (to - this) * t;

    public override string ToString() => $"({X}, {Y}, {Z}, {W})";

    public static Vec4 operator +(Vec4 a, Vec4 b) =>
        new(a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W);

    public static Vec4 operator -(Vec4 a, Vec4 b) =>
        new(a.X - b.X, a.Y - b.Y, a.Z - b.Z, a.W - b.W);

    public static Vec4 operator *(Vec4 a, Vec4 b) =>
        new(a.X * b.X, a.Y * b.Y, a.Z * b.Z, a.W * b.W);

    public static Vec4 operator /(Vec4 a, Vec4 b) =>
        new(a.X / b.X, a.Y / b.Y, a.Z / b.Z, a.W / b.W);

    public static Vec4 operator -(Vec4 a) => new(-a.X, -a.Y, -a.Z, -a.W);

    public static Vec4 operator *(Vec4 a, double factor) => a * All((float)factor);

    public static Vec4 operator *(double factor, Vec4 a) => a * factor;

    public static Vec4 operator /(Vec4 a, double divisor) => a / All((float)divisor);

    private static Vec4 All(float part) => new(part, part, part, part);
}
