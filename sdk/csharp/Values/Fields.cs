using System.Linq;

namespace Orrery;

/// <summary>
/// A record of the engine's. A field that was never given reads as zero or null here, and gets its
/// default in the engine.
/// </summary>
public abstract record Fields
{
    private protected Fields() { }

    internal Table Given { get; set; } = [];

    public virtual bool Equals(Fields? other) =>
        GetType() == other?.GetType()
        && Given.Count == other.Given.Count
        && Given.All(entry => other.Given.Contains(entry));

    public override int GetHashCode() => Given.Count;

    private protected T GetField<T>(string key) =>
        Given.ContainsKey(key) ? Given.Get<T>(key) : default!;

    // A copy made by `with` shares its table until this.
    private protected void SetField(string key, object? value)
    {
        Table copy = [];
        foreach (var (name, held) in Given)
        {
            copy[name] = held;
        }
        copy[key] = value;
        Given = copy;
    }
}
