using System;
using System.Collections;
using System.Collections.Generic;
using System.Text;

namespace Orrery;

/// <summary>Writes any data as the bridge reads it.</summary>
internal sealed unsafe class WireWriter
{
    private const int Deepest = 32;

    private byte[] bytes = new byte[1024];

    public byte[] Bytes => bytes;

    public int Length { get; set; }

    public void OpenList(int count) => Put(WireTag.List, &count, sizeof(int));

    public void Write(object? value, int depth = 0)
    {
        switch (value)
        {
            case null: Put(WireTag.Null, null, 0); break;
            case string text: PutText(WireTag.String, text); break;
            case bool flag: Put(flag ? WireTag.True : WireTag.False, null, 0); break;
            case int number: PutInteger(number); break;
            case long number: PutInteger(number); break;
            case double number: PutFloat(number); break;
            case float number: PutFloat(number); break;
            case Entity entity: PutEntity(entity); break;
            case Vec2 vector: Put(WireTag.Vec2, &vector, sizeof(Vec2)); break;
            case Vec3 vector: Put(WireTag.Vec3, &vector, sizeof(Vec3)); break;
            case Vec4 vector: Put(WireTag.Vec4, &vector, sizeof(Vec4)); break;
            case Quat rotation: Put(WireTag.Quat, &rotation, sizeof(Quat)); break;
            case Color color: Put(WireTag.Color, &color, sizeof(Color)); break;
            case Matrix matrix: Put(WireTag.Matrix, &matrix, sizeof(Matrix)); break;
            case Asset asset: PutText(WireTag.Asset, asset.Path); break;
            case ulong number: Put(WireTag.Unsigned, &number, sizeof(ulong)); break;
            case uint or short or ushort or byte or sbyte:
                PutInteger(Convert.ToInt64(value));
                break;
            case Enum choice: PutText(WireTag.String, EnumKeys.KeyOf(choice)); break;
            case byte[] data: data.CopyTo(Sized(WireTag.Bytes, data.Length)); break;
            case Fields record: Write(record.Given, depth); break;
            default: PutContainer(value, depth + 1); break;
        }
    }

    private void PutContainer(object value, int depth)
    {
        if (depth > Deepest)
        {
            throw new DataException(
                "is nested too deep", $"Keep it within {Deepest} levels, and out of itself.");
        }
        if (value is IDictionary map)
        {
            var count = map.Count;
            Put(WireTag.Map, &count, sizeof(int));
            foreach (DictionaryEntry entry in map)
            {
                Write(entry.Key, depth);
                PutPart(entry.Key, entry.Value, depth);
            }
        }
        else if (value is IEnumerable sequence and not Script)
        {
            PutSequence(sequence, depth);
        }
        else
        {
            var members = Layout.Of(value.GetType()).Members;
            var count = members.Length;
            Put(WireTag.Map, &count, sizeof(int));
            foreach (var member in members)
            {
                PutText(WireTag.String, member.Key);
                PutPart(member.Key, member.Field.GetValue(value), depth);
            }
        }
    }

    private void PutSequence(IEnumerable sequence, int depth)
    {
        var items = sequence as IList;
        if (items == null)
        {
            items = new List<object?>();
            foreach (var item in sequence)
            {
                items.Add(item);
            }
        }
        OpenList(items.Count);
        for (var i = 0; i < items.Count; i++)
        {
            PutPart(i, items[i], depth);
        }
    }

    private void PutPart(object key, object? value, int depth)
    {
        try
        {
            Write(value, depth);
        }
        catch (DataException problem) when (problem.Under(key))
        {
            throw;
        }
    }

    private void PutEntity(Entity entity)
    {
        if (!entity.IsNone && entity.world != Bridge.World)
        {
            Bridge.Ask("entity.foreign", new Entity(entity.handle));
        }
        var handle = entity.handle;
        Put(WireTag.Entity, &handle, sizeof(ulong));
    }

    private void PutInteger(long number) => Put(WireTag.Integer, &number, sizeof(long));

    private void PutFloat(double number) => Put(WireTag.Float, &number, sizeof(double));

    private void PutText(WireTag tag, string text) =>
        Encoding.UTF8.GetBytes(text, Sized(tag, Encoding.UTF8.GetByteCount(text)));

    private Span<byte> Sized(WireTag tag, int size)
    {
        Put(tag, &size, sizeof(int));
        return Grow(size);
    }

    private void Put(WireTag tag, void* data, int size)
    {
        var room = Grow(size + 1);
        room[0] = (byte)tag;
        new ReadOnlySpan<byte>(data, size).CopyTo(room[1..]);
    }

    private Span<byte> Grow(int size)
    {
        if (Length + size > bytes.Length)
        {
            Array.Resize(ref bytes, 2 * (Length + size));
        }
        Length += size;
        return new(bytes, Length - size, size);
    }
}
