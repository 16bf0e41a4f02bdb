package orrery;

/** The byte before each value that crosses the bridge. */
final class WireTag {
  static final byte NULL = 0;
  static final byte FALSE = 1;
  static final byte TRUE = 2;
  static final byte INTEGER = 3;
  static final byte UNSIGNED = 4;
  static final byte FLOAT = 5;
  static final byte STRING = 6;
  static final byte BYTES = 7;
  static final byte VEC2 = 8;
  static final byte VEC3 = 9;
  static final byte VEC4 = 10;
  static final byte QUAT = 11;
  static final byte COLOR = 12;
  static final byte MATRIX = 13;
  static final byte ENTITY = 14;
  static final byte ASSET = 15;
  static final byte LIST = 16;
  static final byte MAP = 17;

  private WireTag() {}
}
