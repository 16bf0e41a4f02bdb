import orrery.Maths;

/** What the sky and the basket agree on. Positions are from the foot of the board. */
final class Rules {
  static final double HALF_WIDTH = 1.6;
  static final double TOP = 7;
  static final double REACH = 0.55;

  static double inside(double x) {
    return Maths.clamp(x, -HALF_WIDTH, HALF_WIDTH);
  }
}
