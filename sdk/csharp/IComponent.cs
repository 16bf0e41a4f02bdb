namespace Orrery;

/// <summary>
/// One entity's component. It holds no data: each property reads or writes the world.
/// </summary>
public interface IComponent<TSelf>
    where TSelf : class, IComponent<TSelf>
{
    /// <summary>As scenes and queries spell it.</summary>
    static abstract string Name { get; }

    static abstract TSelf Of(Entity entity);
}
