package orrery;

/** A linear colour, and how opaque it is. */
public record Color(float r, float g, float b, float a) {
  public static final Color WHITE = new Color(1, 1, 1);
  public static final Color BLACK = new Color(0, 0, 0);

  /** Rounds each part to 32 bits. */
  public Color(double r, double g, double b, double a) {
    this((float) r, (float) g, (float) b, (float) a);
  }

  /** An opaque one. */
  public Color(double r, double g, double b) {
    this(r, g, b, 1);
  }

  public Color plus(Color other) {
    return of(parts().plus(other.parts()));
  }

  public Color minus(Color other) {
    return of(parts().minus(other.parts()));
  }

  public Color times(Color other) {
    return of(parts().times(other.parts()));
  }

  public Color times(double factor) {
    return of(parts().times(factor));
  }

  public Color dividedBy(double divisor) {
    return of(parts().dividedBy(divisor));
  }

  public Color lerp(Color to, double t) {
    return of(parts().lerp(to.parts(), t));
  }

  private static Color of(Vec4 parts) {
    return new Color(parts.x(), parts.y(), parts.z(), parts.w());
  }

  private Vec4 parts() {
    return new Vec4(r, g, b, a);
  }
}
