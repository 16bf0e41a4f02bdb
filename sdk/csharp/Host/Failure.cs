using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection;

namespace Orrery;

/// <summary>An exception, as the error of an outcome.</summary>
internal static class Failure
{
    private const int MostFrames = 32;

    public static Table Describe(Exception thrown)
    {
        List<Place> places = [];
        while (true)
        {
            places.InsertRange(0, PlacesOf(thrown));
            if (!IsWrapper(thrown) || thrown.InnerException == null)
            {
                break;
            }
            thrown = thrown.InnerException;
        }
        var refusal = thrown as EngineException;
        return new()
        {
            ["code"] = thrown is OutOfMemoryException ? "out_of_memory" : "script_error",
            ["message"] = refusal?.Message ?? $"{thrown.GetType().Name}: {thrown.Message}",
            ["hint"] = refusal?.Hint ?? "",
            ["stack"] =
                places.ConvertAll(place => new object[] { place.File, place.Line, place.Function }),
        };
    }

    private static bool IsWrapper(Exception thrown) =>
        thrown is TargetInvocationException or TypeInitializationException or AggregateException;

    private static List<Place> PlacesOf(Exception thrown)
    {
        List<Place> places = thrown is EngineException { Place: { } declaration }
            ? [declaration]
            : [];
        foreach (var frame in new StackTrace(thrown, fNeedFileInfo: true).GetFrames())
        {
            if (places.Count < MostFrames && frame.GetFileName() is { } file
                && frame.GetMethod() is { DeclaringType: { } owner } method
                && Project.Declares(owner))
            {
                var path = file.StartsWith("./") ? file[2..] : file;
                places.Add(new(path, frame.GetFileLineNumber(), Names.Of(method)));
            }
        }
        return places;
    }
}
