using System.Collections.Generic;

namespace Orrery;

/// <summary>
/// Names, and any data under them. In what the engine gives, a whole number is a long, any other a
/// double, a list a <c>List&lt;object?&gt;</c>, and a map another table.
/// </summary>
public sealed class Table : Dictionary<string, object?>
{
    /// <summary>What is under a name, converted as state would be.</summary>
    /// <exception cref="EngineException">It is missing, or of another kind.</exception>
    public T Get<T>(string key) =>
        Conversion.To<T>(TryGetValue(key, out var held) ? held : null, key);
}
