using System;
using System.IO;
using System.Reflection;

namespace Orrery;

/// <summary>The assembly that the project's files were compiled into.</summary>
internal static class Project
{
    private static Assembly? assembly;

    public static Type[] Types { get; private set; } = [];

    public static void Load(string path)
    {
        assembly = Assembly.LoadFrom(path);
        Types = assembly.GetTypes();
    }

    public static bool Declares(Type type) => !type.IsArray && type.Assembly == assembly;

    /// <summary>The script that is named like a file.</summary>
    public static Type ScriptIn(string path)
    {
        var stem = Path.GetFileNameWithoutExtension(path);
        var named = Array.FindAll(
            Types,
            type =>
                type.IsSubclassOf(typeof(Script)) && !type.IsAbstract && !type.IsGenericType
                && IsNamed(type, stem));
        if (named.Length > 1)
        {
            named = Array.FindAll(named, type => Sources.Declares(path, type));
        }
        return named.Length == 1
            ? named[0]
            : throw new EngineException(
                $"it needs one class called {stem} that extends Script",
                $"Write 'public class {stem} : Script', or rename the file.");
    }

    public static void RefuseHiddenState()
    {
        const BindingFlags Statics = (Layout.Own & ~BindingFlags.Instance) | BindingFlags.Static;
        foreach (var type in Types)
        {
            // The compiler keeps delegates and constant lists in classes of its own.
            var generated = type.FullName!.Contains("<>") || type.FullName.StartsWith("<Private");
            foreach (var field in generated ? [] : type.GetFields(Statics))
            {
                if (!field.IsInitOnly && !field.IsLiteral)
                {
                    throw Sources.Refusal(
                        field,
                        $"{type.Name}.{Names.Of(field)} is static, so it would be hidden state",
                        "Make it const or readonly, or an instance field of a script.");
                }
            }
        }
    }

    /// <summary>
    /// A file's name need not be an identifier: 2d-cursor.cs may hold My2dCursor.
    /// </summary>
    private static bool IsNamed(Type type, string stem) =>
        Letters(type.Name) is var name && (name == Letters(stem) || name == "my" + Letters(stem));

    private static string Letters(string name) =>
        new(Array.FindAll(name.ToLowerInvariant().ToCharArray(), char.IsAsciiLetterOrDigit));
}
