using System;

namespace Orrery;

/// <summary>Something that the engine refused. A script may catch it, and carry on.</summary>
public class EngineException : Exception
{
    internal EngineException(string message, string hint, string code = "script_error")
        : base(message)
    {
        Hint = hint;
        Code = code;
    }

    /// <summary>A stable name, such as "out_of_range".</summary>
    public string Code { get; }

    /// <summary>How to put it right.</summary>
    public string Hint { get; }

    /// <summary>The declaration that is at fault, where no running code is.</summary>
    internal Place? Place { get; init; }
}
