package orrery;

/**
 * An immutable record of the engine's. A field that was never given reads as zero or null here, and
 * gets its default in the engine.
 */
public abstract class Fields {
  Table given = new Table();

  protected Fields() {}

  @Override
  public final boolean equals(Object other) {
    return other instanceof Fields same && getClass() == same.getClass()
        && given.equals(same.given);
  }

  @Override
  public final int hashCode() {
    return given.hashCode();
  }

  @Override
  public final String toString() {
    return getClass().getSimpleName() + given;
  }

  @SuppressWarnings("unchecked")
  protected final <T> T field(String key, Class<?>... type) {
    return given.containsKey(key)
        ? Conversion.typed(given.get(key), key, type)
        : (T) Conversion.zero(type[0]);
  }

  protected final <T extends Fields> T copyWith(T copy, String key, Object value) {
    Table fields = ((Fields) copy).given;
    fields.putAll(given);
    fields.put(key, value);
    return copy;
  }
}
