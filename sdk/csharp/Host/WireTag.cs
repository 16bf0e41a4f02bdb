namespace Orrery;

/// <summary>The byte before each value that crosses the bridge.</summary>
internal enum WireTag : byte
{
    Null,
    False,
    True,
    Integer,
    Unsigned,
    Float,
    String,
    Bytes,
    Vec2,
    Vec3,
    Vec4,
    Quat,
    Color,
    Matrix,
    Entity,
    Asset,
    List,
    Map,
}
