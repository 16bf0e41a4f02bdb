namespace Orrery;

/// <summary>A linear colour, and how opaque it is.</summary>
public readonly record struct Color(float R, float G, float B, float A = 1)
{
    /// <summary>Rounds each part to 32 bits.</summary>
    public Color(double r, double g, double b, double a = 1)
        : this((float)r, (float)g, (float)b, (float)a) { }

    public static Color White => new(1, 1, 1);

    public static Color Black => new(0, 0, 0);

    public Color Lerp(Color to, double t) => Of(Parts().Lerp(to.Parts(), t));

    public static Color operator +(Color a, Color b) => Of(a.Parts() + b.Parts());

    public static Color operator -(Color a, Color b) => Of(a.Parts() - b.Parts());

    public static Color operator *(Color a, Color b) => Of(a.Parts() * b.Parts());

    public static Color operator *(Color a, double factor) => Of(a.Parts() * factor);

    public static Color operator /(Color a, double divisor) => Of(a.Parts() / divisor);

    private static Color Of(Vec4 parts) => new(parts.X, parts.Y, parts.Z, parts.W);

    private Vec4 Parts() => new(R, G, B, A);
}
