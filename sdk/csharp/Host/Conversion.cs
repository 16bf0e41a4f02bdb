using System;
using System.Collections;
using System.Collections.Generic;

namespace Orrery;

/// <summary>
/// Turns what <see cref="WireReader"/> gives into the types that scripts declare.
/// </summary>
internal static class Conversion
{
    /// <summary>The name is for an error.</summary>
    public static T To<T>(object? data, string name) =>
        data is T same ? same : (T)To(data, typeof(T), name)!;

    public static object? To(object? data, Type type, string name)
    {
        try
        {
            return To(data, type);
        }
        catch (DataException problem) when (problem.Within(name))
        {
            throw;
        }
    }

    /// <summary>Sets the members that the table has.</summary>
    public static object Fill(object target, Layout layout, Table data)
    {
        foreach (var member in layout.Members)
        {
            if (data.TryGetValue(member.Key, out var held))
            {
                member.Field.SetValue(target, Part(member.Key, held, member.Field.FieldType));
            }
        }
        return target;
    }

    /// <summary>0 unless it is a vector, a rotation or a colour.</summary>
    public static int FloatsIn(Type type) =>
        type == typeof(Vec3) ? 3
        : type == typeof(Vec2) ? 2
        : type == typeof(Vec4) || type == typeof(Quat) || type == typeof(Color) ? 4
        : 0;

    /// <summary>Null unless it is a kind of list that can be made again.</summary>
    public static Type? ItemOf(Type type) =>
        type.IsSZArray ? type.GetElementType()
        : IsOneOf(type, typeof(List<>), typeof(IList<>), typeof(IReadOnlyList<>))
            ? type.GenericTypeArguments[0]
        : null;

    public static bool IsMap(Type type) =>
        IsOneOf(
            type, typeof(Dictionary<,>), typeof(IDictionary<,>), typeof(IReadOnlyDictionary<,>));

    public static bool IsInteger(Type type) =>
        type.IsPrimitive && Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.UInt64;

    private static bool IsOneOf(Type type, params ReadOnlySpan<Type> definitions)
    {
        foreach (var definition in definitions)
        {
            if (type.IsGenericType && type.GetGenericTypeDefinition() == definition)
            {
                return true;
            }
        }
        return false;
    }

    private static object? To(object? data, Type type)
    {
        if (type == typeof(object) || data?.GetType() == type)
        {
            return data;
        }
        if (Nullable.GetUnderlyingType(type) is { } inner)
        {
            return data == null ? null : To(data, inner);
        }
        return data switch
        {
            null when type == typeof(Entity) => Entity.None,
            null when !type.IsValueType => null,
            long or ulong or double when type == typeof(double) => Convert.ToDouble(data),
            long or ulong or double when type == typeof(float) => (float)Convert.ToDouble(data),
            long or ulong or double when IsInteger(type) => ToInteger(data, type),
            string key when type.IsEnum => EnumKeys.ValueOf(type, key),
            string path when type == typeof(Asset) => new Asset(path),
            List<object?> items => FromList(items, type),
            IDictionary map => FromMap(map, type),
            // What a script put in a table of its own.
            int or uint or float => To(Convert.ToDouble(data), type),
            _ => type.IsInstanceOfType(data) ? data : throw Mismatch(data, type),
        };
    }

    private static object? Part(object key, object? data, Type type)
    {
        try
        {
            return To(data, type);
        }
        catch (DataException problem) when (problem.Under(key))
        {
            throw;
        }
    }

    private static object ToInteger(object number, Type type)
    {
        try
        {
            return number is double real && !double.IsInteger(real)
                ? throw Mismatch(number, type)
                : Convert.ChangeType(number, type);
        }
        catch (OverflowException)
        {
            throw new DataException(
                $"is {number}, which does not fit {type.Name}", "Declare it with a wider type.");
        }
    }

    private static object FromList(List<object?> items, Type type)
    {
        if (ItemOf(type) is { } item)
        {
            var array = Array.CreateInstance(item, items.Count);
            for (var i = 0; i < items.Count; i++)
            {
                array.SetValue(Part(i, items[i], item), i);
            }
            return type.IsArray || IsOneOf(type, typeof(IReadOnlyList<>))
                ? array
                : Activator.CreateInstance(typeof(List<>).MakeGenericType(item), [array])!;
        }
        // A scene, and a command's reply, have vectors as lists.
        if (type == typeof(Color) && items.Count == 3)
        {
            items = [.. items, 1.0];
        }
        if (items.Count > 0 && items.Count == FloatsIn(type))
        {
            return Activator.CreateInstance(type, [.. (float[])FromList(items, typeof(float[]))])!;
        }
        // Lua cannot tell an empty list from an empty map.
        return items.Count == 0 && (IsMap(type) || type == typeof(Table))
            ? To(new Table(), type)!
            : throw Mismatch(items, type);
    }

    private static object FromMap(IDictionary map, Type type)
    {
        if (IsMap(type))
        {
            var parts = type.GenericTypeArguments;
            var made = (IDictionary)Activator.CreateInstance(
                typeof(Dictionary<,>).MakeGenericType(parts))!;
            foreach (DictionaryEntry entry in map)
            {
                made[Part(entry.Key, entry.Key, parts[0])!] =
                    Part(entry.Key, entry.Value, parts[1]);
            }
            return made;
        }
        if (map is Table fields && type.IsSubclassOf(typeof(Fields)) && !type.IsAbstract)
        {
            var record = (Fields)Activator.CreateInstance(type)!;
            record.Given = fields;
            return record;
        }
        if (map is Table table && Project.Declares(type) && !type.IsEnum)
        {
            var layout = Layout.Of(type);
            return Fill(layout.Create(), layout, table);
        }
        return map.Count == 0 && ItemOf(type) != null
            ? FromList([], type)
            : throw Mismatch(map, type);
    }

    private static DataException Mismatch(object? data, Type type)
    {
        var kind = data switch
        {
            null => "null",
            string => "a string",
            long or ulong or double => $"the number {data}",
            List<object?> => "a list",
            IDictionary => "a map",
            _ => $"of type {data.GetType().Name}",
        };
        return new(
            $"is {kind}, and must be of type {Names.Of(type)}",
            "Correct the value, or the declared type.");
    }
}
