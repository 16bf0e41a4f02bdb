package orrery;

import java.io.Serializable;
import java.util.List;

/**
 * What an entity runs. The fields of a subclass are its state, and their initialisers the defaults.
 * Each callback gets a new instance, filled from the world.
 */
public abstract class Script {
  /** A reference to a method of the script, such as {@code this::explode}. */
  @FunctionalInterface
  protected interface Later extends Serializable {
    void run();
  }

  /** Likewise, to one that takes an argument. */
  @FunctionalInterface
  protected interface LaterWith<T> extends Serializable {
    void run(T argument);
  }

  Entity owner = Entity.NONE;

  protected Script() {}

  /** The entity that runs it. It is none in a constructor. */
  public final Entity entity() {
    return owner;
  }

  /** Raise it when the state changes shape, and override {@link #migrate}. */
  public int version() {
    return 1;
  }

  /** The columns that {@link #system} gets; null if there is no system. */
  public Query query() {
    return null;
  }

  /** Once, in the entity's first tick. */
  public void onCreate() {}

  /** Every tick, before physics. */
  public void fixedUpdate(double dt) {}

  /** Every tick, once for all the entities that match {@link #query}. */
  public void system(double dt, Columns columns) {}

  /** After physics, in a tick that has events for this entity. */
  public void onEvents(List<Event> events) {}

  /** When the entity is despawned, or loses its script. */
  public void onDestroy() {}

  /** Once a frame. It can read and draw, and cannot change the simulation. */
  public void update(double dt) {}

  /** Fills the state from that of another version, whose keys are in snake_case. */
  public void migrate(int version, Table old) {}

  /** Calls a method of this script later: {@code after(2, this::explode)}. */
  protected final void after(double seconds, Later method) {
    Bridge.ask("script.after", seconds, Timers.keyOf(this, method), null);
  }

  /** Likewise, with an argument, which can be anything that state can. */
  protected final <T> void after(double seconds, LaterWith<T> method, T argument) {
    Bridge.ask("script.after", seconds, Timers.keyOf(this, method), argument);
  }
}
