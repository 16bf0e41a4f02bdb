using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Orrery;

/// <summary>
/// The fields of one of the project's classes, under the keys that they have as data.
/// </summary>
internal sealed class Layout
{
    public const BindingFlags Own =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.DeclaredOnly;

    private const string Supported =
        "Use bool, a number, string, byte[], an enum, a value of the SDK, object, or an array, "
        + "List, Dictionary, class, struct or record of those. Make a constant static readonly.";

    private static readonly Dictionary<Type, Layout> Known = [];

    private readonly Type type;
    private readonly bool constructs;

    private Layout(Type type)
    {
        this.type = type;
        constructs = type.GetConstructor(Own, Type.EmptyTypes) != null;
        var anonymous = type.Name.StartsWith('<');
        List<Member> members = [];
        for (var owner = type; owner != null && Project.Declares(owner); owner = owner.BaseType)
        {
            foreach (var field in owner.GetFields(Own))
            {
                var key = anonymous ? Names.Of(field) : Names.Snake(Names.Of(field));
                if (members.Exists(member => member.Key == key))
                {
                    throw Sources.Refusal(
                        field, $"{type.Name} has two fields with the key '{key}'", "Rename one.");
                }
                members.Add(new(key, field));
            }
        }
        Members = members.ToArray();
    }

    public Member[] Members { get; }

    public static Layout Of(Type type)
    {
        if (!Known.TryGetValue(type, out var layout))
        {
            Known[type] = layout = Project.Declares(type) && !type.IsSubclassOf(typeof(Delegate))
                ? new(type)
                : throw new DataException(
                    $"is of type {Names.Of(type)}, which is not data", Supported);
        }
        return layout;
    }

    /// <summary>With its defaults, if it has a constructor without parameters.</summary>
    public object Create() =>
        constructs
            ? Activator.CreateInstance(type, nonPublic: true)!
            : RuntimeHelpers.GetUninitializedObject(type);

    /// <summary>Refuses any field that would not come back the same from the world.</summary>
    public void CheckFields(HashSet<Type> seen)
    {
        foreach (var (_, field) in seen.Add(type) ? Members : [])
        {
            if (!IsData(field.FieldType, seen))
            {
                var name = $"{type.Name}.{Names.Of(field)}";
                throw Sources.Refusal(
                    field,
                    $"{name} is state, which cannot be of type {Names.Of(field.FieldType)}",
                    Supported + " A class must have no subclass.");
            }
        }
    }

    private static bool IsKey(Type type) =>
        type == typeof(string) || type == typeof(Entity) || type == typeof(bool)
        || type == typeof(object) || type == typeof(float) || type == typeof(double) || type.IsEnum
        || Conversion.IsInteger(type);

    private static bool IsData(Type type, HashSet<Type> seen)
    {
        if (IsKey(type) || Conversion.FloatsIn(type) > 0 || type == typeof(Matrix)
            || type == typeof(Asset) || type == typeof(Table)
            || (type.IsSubclassOf(typeof(Fields)) && type.IsSealed))
        {
            return true;
        }
        if ((Nullable.GetUnderlyingType(type) ?? Conversion.ItemOf(type)) is { } inner)
        {
            return IsData(inner, seen);
        }
        if (Conversion.IsMap(type))
        {
            return IsKey(type.GenericTypeArguments[0])
                && IsData(type.GenericTypeArguments[1], seen);
        }
        if (!IsPlain(type))
        {
            return false;
        }
        Of(type).CheckFields(seen);
        return true;
    }

    /// <summary>
    /// Whether its fields are all there is to it, whichever object it turns out to be.
    /// </summary>
    private static bool IsPlain(Type type)
    {
        var root = type;
        while (root != null && Project.Declares(root))
        {
            root = root.BaseType;
        }
        return root != type && (root == typeof(object) || root == typeof(ValueType))
            && !type.IsAbstract
            && !type.IsAssignableTo(typeof(System.Collections.IEnumerable))
            && !Array.Exists(Project.Types, other => other.BaseType == type);
    }

    public sealed record Member(string Key, FieldInfo Field);
}
