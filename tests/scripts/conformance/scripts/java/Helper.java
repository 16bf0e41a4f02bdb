package conformance;

final class Helper {
  static int twice(int number) {
    return number * 2; // the factor
  }

  static void fail() {
    throw new IllegalStateException("as planned"); // the fault
  }
}
