package orrery;

/** Two 32-bit floats. */
public record Vec2(float x, float y) {
  public static final Vec2 ZERO = all(0);
  public static final Vec2 ONE = all(1);

  /** Rounds each part to 32 bits. */
  public Vec2(double x, double y) {
    this((float) x, (float) y);
  }

  public Vec2 plus(Vec2 other) {
    return new Vec2(x + other.x, y + other.y);
  }

  public Vec2 minus(Vec2 other) {
    return new Vec2(x - other.x, y - other.y);
  }

  public Vec2 times(Vec2 other) {
    return new Vec2(x * other.x, y * other.y);
  }

  public Vec2 times(double factor) {
    return times(all((float) factor));
  }

  public Vec2 dividedBy(Vec2 other) {
    return new Vec2(x / other.x, y / other.y);
  }

  public Vec2 dividedBy(double divisor) {
    return dividedBy(all((float) divisor));
  }

  public Vec2 negated() {
    return new Vec2(-x, -y);
  }

  public float dot(Vec2 other) {
    return x * other.x + y * other.y;
  }

  public float length() {
    return (float) Math.sqrt(dot(this));
  }

  /** With a length of 1, unless it has none. */
  public Vec2 normalized() {
    float length = length();
    return length == 0 ? this : dividedBy(length);
  }

  public Vec2 lerp(Vec2 to, double t) {
    return (float) t >= 1 ? to : plus(to.minus(this).times(t));
  }

  private static Vec2 all(float part) {
    return new Vec2(part, part);
  }
}
