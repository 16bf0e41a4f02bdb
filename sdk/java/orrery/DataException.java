package orrery;

/** A value that cannot cross the bridge. It learns where it was as it is passed up. */
final class DataException extends EngineException {
  private static final long serialVersionUID = 1;

  private String path = "";

  DataException(String problem, String hint) {
    super(problem, hint);
  }

  @Override
  public String getMessage() {
    return path + " " + super.getMessage();
  }

  DataException under(Object key) {
    return within(key instanceof String ? "." + key : "[" + key + "]");
  }

  DataException within(String whole) {
    path = whole + path;
    return this;
  }
}
