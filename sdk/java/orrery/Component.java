package orrery;

/** One entity's component. It holds no data: each method reads or writes the world. */
public abstract class Component {
  private final Entity owner;

  Component(Entity owner) {
    this.owner = owner;
  }

  /** As scenes and queries spell it. */
  static String nameOf(Class<? extends Component> type) {
    String name = type.getSimpleName();
    return name.substring(0, name.length() - "Component".length());
  }

  final <T> T read(String field, Class<?>... type) {
    return Conversion.typed(Bridge.ask("field.get", owner, field), field, type);
  }

  final void write(String field, Object value) {
    Bridge.ask("field.set", owner, field, value);
  }
}
