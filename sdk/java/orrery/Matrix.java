package orrery;

/** An affine transform: three axes and an origin. */
public record Matrix(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
  public static final Matrix IDENTITY =
      new Matrix(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1), Vec3.ZERO);

  /** Scales, then turns, then moves. */
  public static Matrix of(Vec3 position, Quat rotation, Vec3 scale) {
    return (Matrix) Bridge.ask("math.matrix", position, rotation, scale);
  }

  public Matrix times(Matrix other) {
    return (Matrix) Bridge.ask("math.multiply", this, other);
  }

  public Vec3 times(Vec3 point) {
    return (Vec3) Bridge.ask("math.multiply", this, point);
  }

  public Matrix inverse() {
    return (Matrix) Bridge.ask("math.inverse", this);
  }
}
