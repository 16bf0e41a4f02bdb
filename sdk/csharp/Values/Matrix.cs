namespace Orrery;

/// <summary>An affine transform: three axes and an origin.</summary>
public readonly record struct Matrix(Vec3 X, Vec3 Y, Vec3 Z, Vec3 Origin)
{
    public static Matrix Identity => new(new(1, 0, 0), new(0, 1, 0), new(0, 0, 1), Vec3.Zero);

    /// <summary>Scales, then turns, then moves.</summary>
    public static Matrix From(Vec3? position = null, Quat? rotation = null, Vec3? scale = null) =>
        (Matrix)Bridge.Ask("math.matrix", position, rotation, scale)!;

    public Matrix Inverse() => (Matrix)Bridge.Ask("math.inverse", this)!;

    public static Matrix operator *(Matrix a, Matrix b) =>
        (Matrix)Bridge.Ask("math.multiply", a, b)!;

    public static Vec3 operator *(Matrix a, Vec3 point) =>
        (Vec3)Bridge.Ask("math.multiply", a, point)!;
}
