package orrery;

/** A file of the project, or something like "builtin:cube". */
public record Asset(String path) {
  public static final Asset NONE = new Asset("");
}
