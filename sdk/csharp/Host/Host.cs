using System;
using System.Collections.Generic;

namespace Orrery;

/// <summary>The program that runs a project's C# scripts, one job at a time.</summary>
internal sealed class Host
{
    private readonly Dictionary<string, ScriptClass> classes = [];
    private readonly WireWriter outcome = new();
    private readonly LogWriter output = new("log.info");
    private readonly LogWriter warnings = new("log.warning");

    /// <summary>Takes the paths of the bridge and of the project's assembly.</summary>
    private static void Main(string[] arguments)
    {
        Bridge.Open(arguments[0]);
        Project.Load(arguments[1]);
        new Host().Serve();
        // A thread that a script left running must not keep the process.
        Environment.Exit(0);
    }

    private void Serve()
    {
        Console.SetOut(output);
        Console.SetError(warnings);
        while (Bridge.Next(outcome, out var job))
        {
            try
            {
                Conclude(true, Run(ref job));
            }
            catch (Exception thrown)
            {
                Conclude(false, Failure.Describe(thrown));
            }
        }
    }

    private object Run(ref WireReader job)
    {
        job.OpenList();
        var invokes = (string)job.Read()! == "invoke";
        var path = (string)job.Read()!;
        LogWriter.Enabled = invokes;
        if (!invokes)
        {
            Project.RefuseHiddenState();
            return (classes[path] = new(Project.ScriptIn(path))).Describe();
        }
        var method = (string)job.Read()!;
        var handle = ((Entity)job.Read()!).handle;
        Bridge.World = (long)job.Read()!;
        return classes[path].Invoke(
            method, new(handle), (Table)job.Read()!, (List<object?>)job.Read()!);
    }

    private void Conclude(bool succeeded, object value)
    {
        output.Finish();
        warnings.Finish();
        outcome.Length = 0;
        outcome.OpenList(2);
        outcome.Write(succeeded);
        var name = value is Script ? "state" : "the script";
        try
        {
            outcome.Write(value);
        }
        catch (DataException problem) when (problem.Within(name))
        {
            throw;
        }
    }
}
