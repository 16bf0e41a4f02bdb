using System;
using System.Collections.Generic;

namespace Orrery;

/// <summary>
/// A handle, with a property for each component. Using one that is gone, or a component that it
/// lacks, throws an <see cref="EngineException"/>.
/// </summary>
public readonly partial struct Entity : IEquatable<Entity>
{
    internal readonly ulong handle;
    internal readonly long world;

    internal Entity(ulong handle)
    {
        this.handle = handle;
        world = Bridge.World;
    }

    /// <summary>No entity, which is the default.</summary>
    public static Entity None => default;

    public bool IsNone => handle == 0;

    public bool Alive => !IsNone && (bool)Bridge.Ask("entity.alive", this)!;

    public string Name => (string)Bridge.Ask("entity.name", this)!;

    /// <summary><see cref="None"/> for a root.</summary>
    public Entity Parent => Bridge.Ask<Entity>("entity.parent", this);

    public IReadOnlyList<Entity> Children => Bridge.Ask<Entity[]>("entity.children", this);

    public Vec3 WorldPosition => (Vec3)Bridge.Ask("entity.world_position", this)!;

    /// <summary>Despawns it, and its children, when this callback returns.</summary>
    public void Despawn() => Bridge.Ask("entity.despawn", this);

    /// <summary>Moves it with no movement drawn in between.</summary>
    public void Teleport(Vec3 position) => Bridge.Ask("entity.teleport", this, position);

    public bool Has<T>()
        where T : class, IComponent<T> => (bool)Bridge.Ask("component.has", this, T.Name)!;

    /// <summary>
    /// Adds a component, or merges fields, named as in a scene, into the one it has.
    /// </summary>
    public T Add<T>(Table? fields = null)
        where T : class, IComponent<T>
    {
        Bridge.Ask("component.add", this, T.Name, fields);
        return T.Of(this);
    }

    public void Remove<T>()
        where T : class, IComponent<T> => Bridge.Ask("component.remove", this, T.Name);

    public bool Equals(Entity other) => handle == other.handle;

    public override bool Equals(object? obj) => obj is Entity other && Equals(other);

    public override int GetHashCode() => handle.GetHashCode();

    public override string ToString() => IsNone ? "none" : $"{(uint)handle}v{handle >> 32}";

    public static bool operator ==(Entity a, Entity b) => a.Equals(b);

    public static bool operator !=(Entity a, Entity b) => !a.Equals(b);

    internal T GetField<T>(string field) => Bridge.Ask<T>("field.get", this, field);

    internal void SetField(string field, object? value) =>
        Bridge.Ask("field.set", this, field, value);
}
