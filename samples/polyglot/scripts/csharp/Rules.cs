using Orrery;

// What the sky and the basket agree on. Positions are from the foot of the board.
public static class Rules
{
    public const double HalfWidth = 1.6;
    public const double Top = 7;
    public const double Reach = 0.55;

    public static double Inside(double x) => Maths.Clamp(x, -HalfWidth, HalfWidth);
}
