package orrery;

import java.util.List;
import java.util.Map;

/**
 * A handle, with a method for each component. Using one that is gone, or a component that it lacks,
 * throws an {@link EngineException}. Compare entities with {@link #equals}.
 */
public final class Entity extends Components {
  /** No entity. */
  public static final Entity NONE = new Entity(0);

  final long handle;
  final long world = Bridge.world;

  Entity(long handle) {
    this.handle = handle;
  }

  public boolean isNone() {
    return handle == 0;
  }

  public boolean alive() {
    return !isNone() && (Boolean) Bridge.ask("entity.alive", this);
  }

  public String name() {
    return (String) Bridge.ask("entity.name", this);
  }

  /** {@link #NONE} for a root. */
  public Entity parent() {
    return Conversion.typed(Bridge.ask("entity.parent", this), "the parent", Entity.class);
  }

  public List<Entity> children() {
    return Conversion.typed(
        Bridge.ask("entity.children", this), "children", List.class, Entity.class);
  }

  public Vec3 worldPosition() {
    return (Vec3) Bridge.ask("entity.world_position", this);
  }

  /** Despawns it, and its children, when this callback returns. */
  public void despawn() {
    Bridge.ask("entity.despawn", this);
  }

  /** Moves it with no movement drawn in between. */
  public void teleport(Vec3 position) {
    Bridge.ask("entity.teleport", this, position);
  }

  public boolean has(Class<? extends Component> type) {
    return (Boolean) Bridge.ask("component.has", this, Component.nameOf(type));
  }

  /** Adds a component, unless it has one. */
  public <T extends Component> T add(Class<T> type) {
    return add(type, Map.of());
  }

  /** Adds a component, or merges fields, named as in a scene, into the one it has. */
  public <T extends Component> T add(Class<T> type, Map<String, ?> fields) {
    String name = Component.nameOf(type);
    Bridge.ask("component.add", this, name, fields);
    return type.cast(named(name));
  }

  public void remove(Class<? extends Component> type) {
    Bridge.ask("component.remove", this, Component.nameOf(type));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Entity entity && handle == entity.handle;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(handle);
  }

  @Override
  public String toString() {
    return isNone() ? "none" : (handle & 0xFFFFFFFFL) + "v" + (handle >>> 32);
  }
}
