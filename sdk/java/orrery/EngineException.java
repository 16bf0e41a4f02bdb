package orrery;

/** Something that the engine refused. A script may catch it, and carry on. */
public sealed class EngineException extends RuntimeException permits DataException {
  private static final long serialVersionUID = 1;

  private final String code;
  private final String hint;

  /** The declaration that is at fault, where no running code is. */
  transient Place place;

  EngineException(String message, String hint) {
    this("script_error", message, hint);
  }

  EngineException(String code, String message, String hint) {
    super(message);
    this.code = code;
    this.hint = hint;
  }

  /** A stable name, such as "out_of_range". */
  public String code() {
    return code;
  }

  /** How to put it right. */
  public String hint() {
    return hint;
  }
}
