package orrery;

/** The same bits on every machine and in every language, unlike those of {@link Math}. */
public final class Maths {
  public static final double PI = Math.PI;

  private Maths() {}

  public static double sin(double angle) {
    return Bridge.scalar(0, angle, 0);
  }

  public static double cos(double angle) {
    return Bridge.scalar(1, angle, 0);
  }

  public static double tan(double angle) {
    return Bridge.scalar(2, angle, 0);
  }

  public static double asin(double x) {
    return Bridge.scalar(3, x, 0);
  }

  public static double acos(double x) {
    return Bridge.scalar(4, x, 0);
  }

  public static double exp(double x) {
    return Bridge.scalar(5, x, 0);
  }

  /** The natural logarithm. */
  public static double log(double x) {
    return Bridge.scalar(6, x, 0);
  }

  public static double atan2(double y, double x) {
    return Bridge.scalar(7, y, x);
  }

  public static double pow(double x, double power) {
    return Bridge.scalar(8, x, power);
  }

  public static double sqrt(double x) {
    return Math.sqrt(x);
  }

  public static double clamp(double x, double low, double high) {
    return Math.max(low, Math.min(high, x));
  }
}
