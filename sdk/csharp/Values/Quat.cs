namespace Orrery;

/// <summary>A rotation. Angles are in radians.</summary>
public readonly record struct Quat(float X, float Y, float Z, float W)
{
    public static Quat Identity => new(0, 0, 0, 1);

    public static Quat Euler(double yaw, double pitch = 0, double roll = 0) =>
        (Quat)Bridge.Ask("math.euler", yaw, pitch, roll)!;

    public static Quat AxisAngle(Vec3 axis, double angle) =>
        (Quat)Bridge.Ask("math.axis_angle", axis, angle)!;

    /// <summary>Faces along a direction. Up is Y unless it is given.</summary>
    public static Quat LookAlong(Vec3 direction, Vec3? up = null) =>
        (Quat)Bridge.Ask("math.look_along", direction, up)!;

    public Quat Inverse() => new(-X, -Y, -Z, W);

    /// <summary>Part of the shortest turn to another rotation.</summary>
    public Quat Lerp(Quat to, double t) => (Quat)Bridge.Ask("math.slerp", this, to, t)!;

    public static Quat operator *(Quat a, Quat b) => (Quat)Bridge.Ask("math.multiply", a, b)!;

    public static Vec3 operator *(Quat a, Vec3 b) => (Vec3)Bridge.Ask("math.multiply", a, b)!;
}
