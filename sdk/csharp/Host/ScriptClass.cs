using System;
using System.Collections.Generic;
using System.Reflection;

namespace Orrery;

/// <summary>A class that extends <see cref="Script"/>, as the engine sees it.</summary>
internal sealed class ScriptClass
{
    private static readonly Dictionary<string, string> Callbacks = new()
    {
        ["on_create"] = "OnCreate()",
        ["fixed_update"] = "FixedUpdate(double dt)",
        ["system"] = "RunSystem(double dt, Columns columns)",
        ["on_events"] = "OnEvents(IReadOnlyList<Event> events)",
        ["on_destroy"] = "OnDestroy()",
        ["update"] = "Update(double dt)",
        ["migrate"] = "Migrate(int version, Table old)",
    };

    private readonly Type type;
    private readonly Layout layout;
    private readonly List<string> overridden = [];

    /// <summary>Null for a name that several methods have.</summary>
    private readonly Dictionary<string, MethodInfo?> timers = [];

    public ScriptClass(Type type)
    {
        this.type = type;
        if (type.GetConstructor(Layout.Own, Type.EmptyTypes) == null)
        {
            throw new EngineException(
                $"{type.Name} has no constructor without parameters",
                "Give its fields initialisers, and set them in the entity's Script.state.");
        }
        layout = Layout.Of(type);
        layout.CheckFields([]);
        for (var owner = type; owner != typeof(Script); owner = owner.BaseType!)
        {
            Array.ForEach(owner.GetMethods(Layout.Own), AddMethod);
        }
    }

    /// <summary>Whose callback this is.</summary>
    public static ScriptClass Running { get; private set; } = null!;

    public Table Describe()
    {
        Running = this;
        var script = (Script)layout.Create();
        List<string> methods = [.. overridden];
        methods.AddRange(timers.Keys);
        Table description =
            new() { ["state"] = script, ["methods"] = methods, ["version"] = script.Version };
        if (script.Query is { } query)
        {
            description["query"] = new Table
            {
                ["read"] = query.Read,
                ["write"] = query.Write,
                ["with"] = query.With,
                ["without"] = query.Without,
            };
        }
        return description;
    }

    public string TimerKey(string method) =>
        Names.Snake(method) is var key && timers.GetValueOrDefault(key) != null
            ? key
            : throw new EngineException(
                $"{type.Name} has no method '{method}' that a timer can call",
                "It may have one parameter, and cannot be static, overloaded or a callback.");

    /// <summary>Gives the instance that served, which holds the new state.</summary>
    public Script Invoke(string method, Entity entity, Table state, List<object?> arguments)
    {
        Running = this;
        var script = (Script)layout.Create();
        try
        {
            Conversion.Fill(script, layout, state);
        }
        catch (DataException problem) when (problem.Within("state"))
        {
            throw;
        }
        script.Entity = entity;
        switch (method)
        {
            case "fixed_update": script.FixedUpdate(Convert.ToDouble(arguments[0])); break;
            case "system":
                script.RunSystem(Convert.ToDouble(arguments[0]), new((List<object?>)arguments[1]!));
                break;
            case "update": script.Update(Convert.ToDouble(arguments[0])); break;
            case "on_events": script.OnEvents(Events((List<object?>)arguments[0]!)); break;
            case "on_create": script.OnCreate(); break;
            case "on_destroy": script.OnDestroy(); break;
            case "migrate":
                script.Migrate(Convert.ToInt32(arguments[0]), (Table)arguments[1]!);
                break;
            default: RunTimer(script, method, arguments.Count > 0 ? arguments[0] : null); break;
        }
        return script;
    }

    private static List<Event> Events(List<object?> given) =>
        given.ConvertAll(fields => Event.OfFields((Table)fields!));

    private void RunTimer(Script script, string key, object? argument)
    {
        var method = timers[TimerKey(key)]!;
        object?[] arguments = method.GetParameters() switch
        {
            [{ HasDefaultValue: true } only] when argument == null => [only.DefaultValue],
            [var only] =>
                [Conversion.To(argument, only.ParameterType, $"the argument of {method.Name}")],
            _ => [],
        };
        method.Invoke(script, BindingFlags.DoNotWrapExceptions, null, arguments, null);
    }

    private void AddMethod(MethodInfo method)
    {
        if (method.IsSpecialName || method.Name.StartsWith('<'))
        {
            return;
        }
        var key = method.Name == nameof(Script.RunSystem) ? "system" : Names.Snake(method.Name);
        var origin = method.GetBaseDefinition();
        if (origin.DeclaringType == typeof(Script))
        {
            overridden.Add(key);
        }
        else if (Callbacks.TryGetValue(key, out var signature))
        {
            throw Sources.Refusal(
                method,
                $"{type.Name}.{method.Name} is named like a callback, and overrides none",
                $"Write 'public override void {signature}', or rename it.");
        }
        // An override is reached through the method that it overrides.
        else if (origin == method && !method.IsGenericMethod && method.GetParameters().Length <= 1)
        {
            timers[key] = timers.ContainsKey(key) ? null : method;
        }
    }
}
