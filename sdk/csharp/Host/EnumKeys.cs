using System;
using System.Collections.Generic;
using System.Reflection;

namespace Orrery;

/// <summary>The engine's name for a generated enum's value.</summary>
[AttributeUsage(AttributeTargets.Field)]
internal sealed class KeyAttribute(string key) : Attribute
{
    public string Key => key;
}

/// <summary>An enum crosses the bridge as the name of its value, in snake_case.</summary>
internal static class EnumKeys
{
    private static readonly Dictionary<Type, Table> Known = [];

    public static object ValueOf(Type type, string key) =>
        Of(type).TryGetValue(key, out var value) ? value! : throw Unknown(type, $"'{key}'");

    public static string KeyOf(Enum value)
    {
        foreach (var (key, known) in Of(value.GetType()))
        {
            if (value.Equals(known))
            {
                return key;
            }
        }
        throw Unknown(value.GetType(), value.ToString());
    }

    private static DataException Unknown(Type type, string given) =>
        new(
            $"is {given}, which {type.Name} does not name",
            $"Use one of {string.Join(", ", Of(type).Keys)}.");

    private static Table Of(Type type)
    {
        if (!Known.TryGetValue(type, out var values))
        {
            Known[type] = values = [];
            foreach (var field in type.GetFields(BindingFlags.Public | BindingFlags.Static))
            {
                var key = field.GetCustomAttribute<KeyAttribute>()?.Key ?? Names.Snake(field.Name);
                values[key] = field.GetValue(null);
            }
        }
        return values;
    }
}
