using System;
using System.Collections.Generic;

namespace Orrery;

/// <summary>
/// A system's fields, a row for each entity, in memory that is shared with the engine. Neither this
/// nor its spans can be stored, so they cannot outlive the callback.
/// </summary>
public readonly unsafe ref struct Columns
{
    private readonly ReadOnlySpan<ulong> entities;
    private readonly List<object?> columns;

    internal Columns(List<object?> given)
    {
        entities = new((void*)(long)given[1]!, (int)(long)given[0]!);
        columns = (List<object?>)given[2]!;
    }

    /// <summary>Of rows.</summary>
    public int Count => entities.Length;

    public Entity EntityAt(int row) => new(entities[row]);

    /// <summary>A column, as its field's type. One of vectors can be taken as floats too.</summary>
    public ReadOnlySpan<T> Read<T>(string field)
        where T : unmanaged => View<T>(field, writing: false);

    /// <summary>Likewise, for a field under the query's Write.</summary>
    public Span<T> Write<T>(string field)
        where T : unmanaged => View<T>(field, writing: true);

    private static string? ScalarOf(Type type) =>
        type == typeof(float) || Conversion.FloatsIn(type) > 0 ? "float"
        : type == typeof(int) ? "int32"
        : type == typeof(bool) ? "bool"
        : type == typeof(uint) ? "uint32"
        : type == typeof(long) ? "int64"
        : type == typeof(ulong) ? "uint64"
        : type == typeof(double) ? "double"
        : null;

    private Span<T> View<T>(string field, bool writing)
        where T : unmanaged
    {
        var (address, length) = Locate(field, typeof(T), writing);
        return new((void*)address, length);
    }

    private (long Address, int Length) Locate(string field, Type type, bool writing)
    {
        var column = Find(field);
        var (scalar, width) = ((string)column[1]!, (int)(long)column[2]!);
        var taken = Math.Max(Conversion.FloatsIn(type), 1);
        if (ScalarOf(type) != scalar || (taken != 1 && taken != width))
        {
            throw new EngineException(
                $"a row of {field} is {width} of {scalar}, and not a {type.Name}",
                "Ask for the field's own type, or for float if it is a vector.");
        }
        if (writing && !(bool)column[3]!)
        {
            throw new EngineException($"{field} is read-only", "Move it to the query's Write.");
        }
        return ((long)column[4]!, Count * (width / taken));
    }

    private List<object?> Find(string field)
    {
        foreach (List<object?>? column in columns)
        {
            if ((string)column![0]! == field)
            {
                return column;
            }
        }
        throw new EngineException(
            $"there is no column '{field}'", "Add it to the query's Read or Write.");
    }
}
