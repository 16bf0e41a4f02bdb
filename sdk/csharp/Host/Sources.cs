using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Orrery;

internal sealed record Place(string File, int Line, string Function);

/// <summary>
/// Finds declarations in the project's text, since debug symbols have lines only for code.
/// </summary>
internal static class Sources
{
    public static bool Declares(string path, Type type) =>
        Declaration(File.ReadAllText(path), type) >= 0;

    /// <summary>An error at a member's declaration.</summary>
    public static EngineException Refusal(MemberInfo member, string message, string hint) =>
        new(message, hint) { Place = PlaceOf(member) };

    private static Place? PlaceOf(MemberInfo member)
    {
        var name = Regex.Escape(Names.Of(member));
        Regex declared = new(member is FieldInfo { IsStatic: true }
            ? $@"\bstatic\b[^;{{]*?\b(?<name>{name})\s*[=;,{{]"
            : $@"[\w>\]?,]\s+@?(?<name>{name})\s*{(member is MethodInfo ? "[(<]" : "[=;,{)]")}");
        var paths = Directory.GetFiles(".", "*.cs", SearchOption.AllDirectories);
        foreach (var path in paths.Order(StringComparer.Ordinal))
        {
            var text = File.ReadAllText(path);
            if (Declaration(text, member.DeclaringType!) is var start and >= 0
                && declared.Match(text, start) is { Success: true } found)
            {
                return new(
                    path["./".Length..],
                    text.AsSpan(0, found.Groups["name"].Index).Count('\n') + 1,
                    "");
            }
        }
        return null;
    }

    /// <summary>Where a type starts in a file's text, or -1.</summary>
    private static int Declaration(string text, Type type)
    {
        var spaces = Regex.Matches(text, @"^\s*namespace\s+([\w.]+)", RegexOptions.Multiline)
            .Select(match => match.Groups[1].Value)
            .ToList();
        var name = Regex.Escape(type.Name.Split('`')[0]);
        var found = Regex.Match(text, $@"\b(class|struct|record|interface)\s+{name}\b");
        var inSpace = string.Join('.', spaces) == (type.Namespace ?? "")
            || spaces.Contains(type.Namespace ?? "");
        return found.Success && inSpace ? found.Index : -1;
    }
}
