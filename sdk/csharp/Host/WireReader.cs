using System;
using System.Collections.Generic;
using System.Text;

namespace Orrery;

/// <summary>Reads what the bridge gave, which is good only until its next call.</summary>
internal unsafe struct WireReader(byte* message)
{
    private byte* at = message + sizeof(int);

    /// <summary>Gives the count of the items that follow.</summary>
    public int OpenList()
    {
        at++;
        return Count();
    }

    public object? Read() =>
        (WireTag)(*at++) switch
        {
            WireTag.Null => null,
            WireTag.False => false,
            WireTag.True => true,
            WireTag.Integer => *(long*)Take(sizeof(long)),
            WireTag.Unsigned => *(ulong*)Take(sizeof(ulong)),
            WireTag.Float => *(double*)Take(sizeof(double)),
            WireTag.String => Encoding.UTF8.GetString(Sized()),
            WireTag.Bytes => Sized().ToArray(),
            WireTag.Vec2 => *(Vec2*)Take(sizeof(Vec2)),
            WireTag.Vec3 => *(Vec3*)Take(sizeof(Vec3)),
            WireTag.Vec4 => *(Vec4*)Take(sizeof(Vec4)),
            WireTag.Quat => *(Quat*)Take(sizeof(Quat)),
            WireTag.Color => *(Color*)Take(sizeof(Color)),
            WireTag.Matrix => *(Matrix*)Take(sizeof(Matrix)),
            WireTag.Entity => new Entity(*(ulong*)Take(sizeof(ulong))),
            WireTag.Asset => new Asset(Encoding.UTF8.GetString(Sized())),
            WireTag.List => ReadList(),
            WireTag.Map => ReadMap(),
            var tag => throw new InvalidOperationException($"the bridge sent the tag {tag}"),
        };

    private byte* Take(int size)
    {
        at += size;
        return at - size;
    }

    private int Count() => *(int*)Take(sizeof(int));

    private ReadOnlySpan<byte> Sized()
    {
        var size = Count();
        return new(Take(size), size);
    }

    private List<object?> ReadList()
    {
        var count = Count();
        List<object?> items = new(count);
        for (var i = 0; i < count; i++)
        {
            items.Add(Read());
        }
        return items;
    }

    /// <summary>A table, unless it has a key that is not a string.</summary>
    private object ReadMap()
    {
        Table table = [];
        Dictionary<object, object?>? mixed = null;
        for (var left = Count(); left > 0; left--)
        {
            var key = Read()!;
            if (mixed == null && key is string name)
            {
                table[name] = Read();
                continue;
            }
            if (mixed == null)
            {
                mixed = [];
                foreach (var (earlier, held) in table)
                {
                    mixed[earlier] = held;
                }
            }
            mixed[key] = Read();
        }
        return mixed ?? (object)table;
    }
}
