package orrery;

/** Four 32-bit floats. */
public record Vec4(float x, float y, float z, float w) {
  public static final Vec4 ZERO = all(0);
  public static final Vec4 ONE = all(1);

  /** Rounds each part to 32 bits. */
  public Vec4(double x, double y, double z, double w) {
    this((float) x, (float) y, (float) z, (float) w);
  }

  public Vec4 plus(Vec4 other) {
    return new Vec4(x + other.x, y + other.y, z + other.z, w + other.w);
  }

  public Vec4 minus(Vec4 other) {
    return new Vec4(x - other.x, y - other.y, z - other.z, w - other.w);
  }

  public Vec4 times(Vec4 other) {
    return new Vec4(x * other.x, y * other.y, z * other.z, w * other.w);
  }

  public Vec4 times(double factor) {
    return times(all((float) factor));
  }

  public Vec4 dividedBy(Vec4 other) {
    return new Vec4(x / other.x, y / other.y, z / other.z, w / other.w);
  }

  public Vec4 dividedBy(double divisor) {
    return dividedBy(all((float) divisor));
  }

  public Vec4 negated() {
    return new Vec4(-x, -y, -z, -w);
  }

  public float dot(Vec4 other) {
    return x * other.x + y * other.y + z * other.z + w * other.w;
  }

  public float length() {
    return (float) Math.sqrt(dot(this));
  }

  /** With a length of 1, unless it has none. */
  public Vec4 normalized() {
    float length = length();
    return length == 0 ? this : dividedBy(length);
  }

  public Vec4 lerp(Vec4 to, double t) {
    return (float) t >= 1 ? to : plus(to.minus(this).times(t));
  }

  private static Vec4 all(float part) {
    return new Vec4(part, part, part, part);
  }
}
