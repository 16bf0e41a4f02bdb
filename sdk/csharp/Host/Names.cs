using System;
using System.Reflection;
using System.Text;

namespace Orrery;

internal static class Names
{
    /// <summary>"max_speed" of "MaxSpeed", "maxSpeed" and "_maxSpeed".</summary>
    public static string Snake(string name)
    {
        StringBuilder made = new();
        var last = '_';
        foreach (var letter in name.Trim('_'))
        {
            if (char.IsUpper(letter) && (char.IsLower(last) || char.IsDigit(last)))
            {
                made.Append('_');
            }
            made.Append(char.ToLowerInvariant(letter));
            last = letter;
        }
        return made.ToString();
    }

    /// <summary>
    /// As the source has it: the field of a property is called "&lt;Speed&gt;k__BackingField".
    /// </summary>
    public static string Of(MemberInfo member) =>
        member.Name.StartsWith('<') ? member.Name[1..member.Name.IndexOf('>')] : member.Name;

    /// <summary>"List&lt;Int32&gt;"</summary>
    public static string Of(Type type)
    {
        var arguments = string.Join(", ", Array.ConvertAll(type.GenericTypeArguments, Of));
        return type.IsGenericType ? $"{type.Name.Split('`')[0]}<{arguments}>" : type.Name;
    }
}
