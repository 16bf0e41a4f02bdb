namespace Orrery;

/// <summary>Which entities a system is for, and which of their fields it gets as columns.</summary>
public sealed class Query
{
    /// <summary>Fields, such as "Mover.velocity".</summary>
    public string[] Read { get; init; } = [];

    /// <summary>Fields, which can be read too.</summary>
    public string[] Write { get; init; } = [];

    /// <summary>More components that an entity must have.</summary>
    public string[] With { get; init; } = [];

    /// <summary>Components that it must lack.</summary>
    public string[] Without { get; init; } = [];
}
