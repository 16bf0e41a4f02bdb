namespace Orrery;

/// <summary>
/// A value that cannot cross the bridge. It learns where it was from exception filters, innermost
/// first, so those methods are always false.
/// </summary>
internal sealed class DataException(string problem, string hint) : EngineException(problem, hint)
{
    private string path = "";
    private bool complete;

    public override string Message => $"{path} {base.Message}";

    public bool Under(object key)
    {
        path = complete ? path : key is string ? $".{key}{path}" : $"[{key}]{path}";
        return false;
    }

    public bool Within(string whole)
    {
        path = complete ? path : whole + path;
        complete = true;
        return false;
    }
}
