using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Orrery;

/// <summary>The three functions of liborrery-bridge.so.</summary>
internal static unsafe class Bridge
{
    private static delegate* unmanaged<byte*, int, byte*> next;
    private static delegate* unmanaged<byte*, int, byte*> ask;
    private static delegate* unmanaged[SuppressGCTransition]<int, double, double, double> scalar;

    /// <summary>Only the host's own thread has one.</summary>
    [ThreadStatic]
    private static WireWriter? requests;

    /// <summary>The number of the world that the callback is for.</summary>
    public static long World { get; set; }

    public static bool OnHostThread => requests != null;

    public static void Open(string path)
    {
        var library = NativeLibrary.Load(path);
        nint Export(string name) => NativeLibrary.GetExport(library, name);
        next = (delegate* unmanaged<byte*, int, byte*>)Export("orrery_bridge_next");
        ask = (delegate* unmanaged<byte*, int, byte*>)Export("orrery_bridge_ask");
        scalar = (delegate* unmanaged[SuppressGCTransition]<int, double, double, double>)
            Export("orrery_bridge_scalar");
        requests = new();
    }

    /// <summary>Hands in an outcome, and waits for a job. False when there are no more.</summary>
    public static bool Next(WireWriter outcome, out WireReader job)
    {
        var given = Send(next, outcome, 0);
        job = new(given);
        return given != null;
    }

    public static double Scalar(int function, double a, double b = 0) => scalar(function, a, b);

    public static T Ask<T>(string function, params ReadOnlySpan<object?> arguments) =>
        Conversion.To<T>(Ask(function, arguments), function);

    public static object? Ask(string function, params ReadOnlySpan<object?> arguments)
    {
        var writer = requests ?? throw new EngineException(
            "the engine was called from another thread",
            "Call it only on the callback's own thread, and never from a task.");
        // Writing an argument can run a lazy sequence, whose own requests go behind this one.
        var start = writer.Length;
        try
        {
            writer.OpenList(arguments.Length + 1);
            writer.Write(function);
            foreach (var argument in arguments)
            {
                writer.Write(argument);
            }
            return Answer(new(Send(ask, writer, start)));
        }
        catch (DataException problem) when (problem.Within($"an argument of {function}"))
        {
            throw;
        }
        finally
        {
            writer.Length = start;
        }
    }

    /// <summary>Runs a command with those of its arguments that were given.</summary>
    public static Table Command(string name, Table arguments)
    {
        foreach (var key in new List<string>(arguments.Keys))
        {
            if (arguments[key] == null)
            {
                arguments.Remove(key);
            }
        }
        return Ask<Table>("world.call", name, arguments);
    }

    private static byte* Send(
        delegate* unmanaged<byte*, int, byte*> function, WireWriter writer, int start)
    {
        fixed (byte* bytes = writer.Bytes)
        {
            return function(bytes + start, writer.Length - start);
        }
    }

    private static object? Answer(WireReader reader)
    {
        reader.OpenList();
        if ((bool)reader.Read()!)
        {
            return reader.Read();
        }
        var error = (Table)reader.Read()!;
        throw new EngineException(
            (string)error["message"]!, (string)error["hint"]!, (string)error["code"]!);
    }
}
