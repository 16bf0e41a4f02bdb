package orrery;

/** A rotation. Angles are in radians. */
public record Quat(float x, float y, float z, float w) {
  public static final Quat IDENTITY = new Quat(0, 0, 0, 1);

  public static Quat euler(double yaw, double pitch, double roll) {
    return (Quat) Bridge.ask("math.euler", yaw, pitch, roll);
  }

  public static Quat axisAngle(Vec3 axis, double angle) {
    return (Quat) Bridge.ask("math.axis_angle", axis, angle);
  }

  /** Faces along a direction, with Y up. */
  public static Quat lookAlong(Vec3 direction) {
    return lookAlong(direction, new Vec3(0, 1, 0));
  }

  public static Quat lookAlong(Vec3 direction, Vec3 up) {
    return (Quat) Bridge.ask("math.look_along", direction, up);
  }

  public Quat times(Quat other) {
    return (Quat) Bridge.ask("math.multiply", this, other);
  }

  public Vec3 times(Vec3 vector) {
    return (Vec3) Bridge.ask("math.multiply", this, vector);
  }

  public Quat inverse() {
    return new Quat(-x, -y, -z, w);
  }

  /** Part of the shortest turn to another rotation. */
  public Quat lerp(Quat to, double t) {
    return (Quat) Bridge.ask("math.slerp", this, to, t);
  }
}
