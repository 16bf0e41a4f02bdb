package orrery;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Writes any data as the bridge reads it, outside the heap. */
final class WireWriter {
  private static final int DEEPEST = 32;
  private static final int LARGEST_FIXED = 12 * Float.BYTES;

  private ByteBuffer out = ByteBuffer.allocate(0);
  private long address;

  long address() {
    return address;
  }

  int size() {
    return out.position();
  }

  /** Starts again, with a list of so many items. */
  void start(int count) {
    out.clear();
    tag(WireTag.LIST).putInt(count);
  }

  void write(Object value) {
    write(value, 0);
  }

  // A switch on types would be linked as each host starts.
  private void write(Object value, int depth) {
    if (value == null) {
      tag(WireTag.NULL);
    } else if (value instanceof String text) {
      text(WireTag.STRING, text);
    } else if (value instanceof Boolean flag) {
      tag(flag ? WireTag.TRUE : WireTag.FALSE);
    } else if (value instanceof Double || value instanceof Float) {
      tag(WireTag.FLOAT).putDouble(((Number) value).doubleValue());
    } else if (Conversion.isWhole(value)) {
      tag(WireTag.INTEGER).putLong(((Number) value).longValue());
    } else if (value instanceof Entity entity) {
      entity(entity);
    } else if (value instanceof Enum<?> choice) {
      text(WireTag.STRING, Names.snake(choice.name()));
    } else if (value instanceof byte[] bytes) {
      sized(WireTag.BYTES, bytes);
    } else if (value instanceof Fields record) {
      container(record.given, depth + 1);
    } else if (!(value instanceof Record record && builtIn(record))) {
      container(value, depth + 1);
    }
  }

  /** Whether it was one of the SDK's values, and is now written. */
  private boolean builtIn(Record value) {
    if (value instanceof Vec3(float x, float y, float z)) {
      floats(WireTag.VEC3, x, y, z);
    } else if (value instanceof Vec2(float x, float y)) {
      floats(WireTag.VEC2, x, y);
    } else if (value instanceof Quat(float x, float y, float z, float w)) {
      floats(WireTag.QUAT, x, y, z, w);
    } else if (value instanceof Color(float r, float g, float b, float a)) {
      floats(WireTag.COLOR, r, g, b, a);
    } else if (value instanceof Vec4(float x, float y, float z, float w)) {
      floats(WireTag.VEC4, x, y, z, w);
    } else if (value instanceof Matrix(Vec3 x, Vec3 y, Vec3 z, Vec3 origin)) {
      tag(WireTag.MATRIX);
      for (Vec3 axis : List.of(x, y, z, origin)) {
        out.putFloat(axis.x()).putFloat(axis.y()).putFloat(axis.z());
      }
    } else if (value instanceof Asset(String path)) {
      text(WireTag.ASSET, path);
    } else if (value instanceof UInt64(long bits)) {
      tag(WireTag.UNSIGNED).putLong(bits);
    } else {
      return false;
    }
    return true;
  }

  private void container(Object value, int depth) {
    if (depth > DEEPEST) {
      throw new DataException(
          "is nested too deep", "Keep it within " + DEEPEST + " levels, and out of itself.");
    }
    if (value instanceof Map<?, ?> map) {
      tag(WireTag.MAP).putInt(map.size());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(entry.getKey(), depth);
        part(entry.getKey(), entry.getValue(), depth);
      }
    } else if (value instanceof List<?> || value.getClass().isArray()) {
      Object array = value instanceof List<?> list ? list.toArray() : value;
      int count = Array.getLength(array);
      tag(WireTag.LIST).putInt(count);
      for (int i = 0; i < count; i++) {
        part(i, Array.get(array, i), depth);
      }
    } else {
      List<Layout.Member> members = Layout.of(value.getClass()).members;
      tag(WireTag.MAP).putInt(members.size());
      for (Layout.Member member : members) {
        text(WireTag.STRING, member.key());
        part(member.key(), member.get(value), depth);
      }
    }
  }

  private void part(Object key, Object value, int depth) {
    try {
      write(value, depth);
    } catch (DataException problem) {
      throw problem.under(key);
    }
  }

  private void entity(Entity entity) {
    if (!entity.isNone() && entity.world != Bridge.world) {
      // This always throws, so it does not matter that it writes over the request.
      Bridge.ask("entity.foreign", new Entity(entity.handle));
    }
    tag(WireTag.ENTITY).putLong(entity.handle);
  }

  private void floats(byte tag, float... parts) {
    tag(tag);
    for (float part : parts) {
      out.putFloat(part);
    }
  }

  private void text(byte tag, String text) {
    sized(tag, text.getBytes(StandardCharsets.UTF_8));
  }

  private void sized(byte tag, byte[] bytes) {
    tag(tag).putInt(bytes.length);
    room(bytes.length).put(bytes);
  }

  /** Leaves room for any value of a fixed size. */
  private ByteBuffer tag(byte tag) {
    return room(1 + LARGEST_FIXED).put(tag);
  }

  private ByteBuffer room(int size) {
    if (out.remaining() < size) {
      ByteBuffer larger = ByteBuffer.allocateDirect(2 * (out.position() + size) + 1024);
      address = MemorySegment.ofBuffer(larger).address();
      out = larger.order(ByteOrder.LITTLE_ENDIAN).put(out.flip());
    }
    return out;
  }
}
