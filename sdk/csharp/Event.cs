namespace Orrery;

/// <summary>Something that happened in this tick. Match on its type to read it.</summary>
public abstract partial record Event : Fields
{
    private protected Event() { }

    internal static Event OfFields(Table fields)
    {
        var made = OfType((string)fields["type"]!);
        made.Given = fields;
        return made;
    }
}
