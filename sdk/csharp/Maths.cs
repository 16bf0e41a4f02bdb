using System;

namespace Orrery;

/// <summary>The same bits on every machine and in every language, unlike System.Math's.</summary>
public static class Maths
{
    public const double Pi = Math.PI;

    public static double Sin(double angle) => Bridge.Scalar(0, angle);

    public static double Cos(double angle) => Bridge.Scalar(1, angle);

    public static double Tan(double angle) => Bridge.Scalar(2, angle);

    public static double Asin(double x) => Bridge.Scalar(3, x);

    public static double Acos(double x) => Bridge.Scalar(4, x);

    public static double Exp(double x) => Bridge.Scalar(5, x);

    /// <summary>The natural logarithm.</summary>
    public static double Log(double x) => Bridge.Scalar(6, x);

    public static double Atan2(double y, double x) => Bridge.Scalar(7, y, x);

    public static double Pow(double x, double power) => Bridge.Scalar(8, x, power);

    public static double Sqrt(double x) => Math.Sqrt(x);

    public static double Clamp(double x, double low, double high) =>
        Math.Max(low, Math.Min(high, x));
}
