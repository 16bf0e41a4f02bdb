using System.Collections.Generic;

namespace Orrery;

/// <summary>
/// What an entity runs. The fields and auto-properties of a derived class are its state, and their
/// initialisers the defaults. Each callback gets a new instance, filled from the world.
/// </summary>
public abstract class Script
{
    /// <summary>The entity that runs it. It is none in a constructor.</summary>
    public Entity Entity { get; internal set; }

    /// <summary>
    /// Raise it when the state changes shape, and override <see cref="Migrate"/>.
    /// </summary>
    public virtual int Version => 1;

    /// <summary>The columns that <see cref="RunSystem"/> gets.</summary>
    public virtual Query? Query => null;

    /// <summary>Once, in the entity's first tick.</summary>
    public virtual void OnCreate() { }

    /// <summary>Every tick, before physics.</summary>
    public virtual void FixedUpdate(double dt) { }

    /// <summary>Every tick, once for all the entities that match <see cref="Query"/>.</summary>
    public virtual void RunSystem(double dt, Columns columns) { }

    /// <summary>After physics, in a tick that has events for this entity.</summary>
    public virtual void OnEvents(IReadOnlyList<Event> events) { }

    /// <summary>When the entity is despawned, or loses its script.</summary>
    public virtual void OnDestroy() { }

    /// <summary>Once a frame. It can read and draw, and cannot change the simulation.</summary>
    public virtual void Update(double dt) { }

    /// <summary>
    /// Fills the state from that of another version, whose keys are in snake_case.
    /// </summary>
    public virtual void Migrate(int version, Table old) { }

    /// <summary>Calls a method of this script later: <c>After(2, nameof(Explode))</c>.</summary>
    protected void After(double seconds, string method, object? argument = null) =>
        Bridge.Ask("script.after", seconds, ScriptClass.Running.TimerKey(method), argument);
}
