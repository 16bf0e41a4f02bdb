package orrery;

/** Three 32-bit floats. Y is up. */
public record Vec3(float x, float y, float z) {
  public static final Vec3 ZERO = all(0);
  public static final Vec3 ONE = all(1);

  /** Rounds each part to 32 bits. */
  public Vec3(double x, double y, double z) {
    this((float) x, (float) y, (float) z);
  }

  public Vec3 plus(Vec3 other) {
    return new Vec3(x + other.x, y + other.y, z + other.z);
  }

  public Vec3 minus(Vec3 other) {
    return new Vec3(x - other.x, y - other.y, z - other.z);
  }

  public Vec3 times(Vec3 other) {
    return new Vec3(x * other.x, y * other.y, z * other.z);
  }

  public Vec3 times(double factor) {
    return times(all((float) factor));
  }

  public Vec3 dividedBy(Vec3 other) {
    return new Vec3(x / other.x, y / other.y, z / other.z);
  }

  public Vec3 dividedBy(double divisor) {
    return dividedBy(all((float) divisor));
  }

  public Vec3 negated() {
    return new Vec3(-x, -y, -z);
  }

  public float dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public Vec3 cross(Vec3 other) {
    return new Vec3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  public float length() {
    return (float) Math.sqrt(dot(this));
  }

  /** With a length of 1, unless it has none. */
  public Vec3 normalized() {
    float length = length();
    return length == 0 ? this : dividedBy(length);
  }

  public Vec3 lerp(Vec3 to, double t) {
    return (float) t >= 1 ? to : plus(to.minus(this).times(t));
  }

  private static Vec3 all(float part) {
    return new Vec3(part, part, part);
  }
}
