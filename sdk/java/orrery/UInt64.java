package orrery;

/** A whole number from 0 up to 2^64, whose bits are for the unsigned methods of {@link Long}. */
public record UInt64(long bits) {
  public static UInt64 parse(String digits) {
    return new UInt64(Long.parseUnsignedLong(digits));
  }

  @Override
  public String toString() {
    return Long.toUnsignedString(bits);
  }
}
