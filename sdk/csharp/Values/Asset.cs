namespace Orrery;

/// <summary>A file of the project, or something like "builtin:cube". The default is none.</summary>
public readonly record struct Asset
{
    private readonly string? path;

    public Asset(string path) => this.path = path == "" ? null : path;

    public string Path => path ?? "";

    public override string ToString() => Path;

    public static implicit operator Asset(string path) => new(path);
}
