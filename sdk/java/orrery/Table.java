package orrery;

import java.util.LinkedHashMap;

/**
 * Names, and any data under them. In what the engine gives, a whole number is a Long, any other a
 * Double, a list a List, and a map another table.
 */
public final class Table extends LinkedHashMap<String, Object> {
  private static final long serialVersionUID = 1;

  public Table() {}

  /**
   * What is under a name, converted as state would be.
   *
   * @throws EngineException if it is of another kind, or is missing and the type is primitive
   */
  public <T> T get(String key, Class<T> type) {
    return Conversion.typed(get(key), key, type);
  }
}
