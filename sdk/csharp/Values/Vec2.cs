namespace Orrery;

/// <summary>Two 32-bit floats.</summary>
public readonly record struct Vec2(float X, float Y)
{
    /// <summary>Rounds each part to 32 bits.</summary>
    public Vec2(double x, double y)
        : this((float)x, (float)y) { }

    public static Vec2 Zero => default;

    public static Vec2 One => All(1);

    public float Length => System.MathF.Sqrt(Dot(this));

    /// <summary>With a length of 1, unless it has none.</summary>
    public Vec2 Normalized() => Length is var length and not 0 ? this / length : this;

    public float Dot(Vec2 other) => X * other.X + Y * other.Y;

    public Vec2 Lerp(Vec2 to, double t) => (float)t >= 1 ? to : this + (to - this) * t;

    public override string ToString() => $"({X}, {Y})";

    public static Vec2 operator +(Vec2 a, Vec2 b) =>
        new(a.X + b.X, a.Y + b.Y);

    public static Vec2 operator -(Vec2 a, Vec2 b) =>
        new(a.X - b.X, a.Y - b.Y);

    public static Vec2 operator *(Vec2 a, Vec2 b) =>
        new(a.X * b.X, a.Y * b.Y);

    public static Vec2 operator /(Vec2 a, Vec2 b) =>
        new(a.X / b.X, a.Y / b.Y);

    public static Vec2 operator -(Vec2 a) => new(-a.X, -a.Y);

    public static Vec2 operator *(Vec2 a, double factor) => a * All((float)factor);

    public static Vec2 operator *(double factor, Vec2 a) => a * factor;

    public static Vec2 operator /(Vec2 a, double divisor) => a / All((float)divisor);

    private static Vec2 All(float part) => new(part, part);
}
