package orrery;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what the bridge gave. */
final class WireReader {
  private final ByteBuffer in;

  WireReader(ByteBuffer in) {
    this.in = in;
  }

  /** Gives the count of the items that follow. */
  int openList() {
    in.get();
    return in.getInt();
  }

  Object read() {
    byte tag = in.get();
    return switch (tag) {
      case WireTag.NULL -> null;
      case WireTag.FALSE -> false;
      case WireTag.TRUE -> true;
      case WireTag.INTEGER -> in.getLong();
      case WireTag.UNSIGNED -> new UInt64(in.getLong());
      case WireTag.FLOAT -> in.getDouble();
      case WireTag.STRING -> text();
      case WireTag.BYTES -> sized();
      case WireTag.VEC2 -> new Vec2(in.getFloat(), in.getFloat());
      case WireTag.VEC3 -> vec3();
      case WireTag.VEC4 -> new Vec4(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat());
      case WireTag.QUAT -> new Quat(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat());
      case WireTag.COLOR -> new Color(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat());
      case WireTag.MATRIX -> new Matrix(vec3(), vec3(), vec3(), vec3());
      case WireTag.ENTITY -> entity();
      case WireTag.ASSET -> new Asset(text());
      case WireTag.LIST -> list();
      case WireTag.MAP -> map();
      default -> throw new IllegalStateException("the bridge sent the tag " + tag);
    };
  }

  private byte[] sized() {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  private String text() {
    return new String(sized(), StandardCharsets.UTF_8);
  }

  private Vec3 vec3() {
    return new Vec3(in.getFloat(), in.getFloat(), in.getFloat());
  }

  private Entity entity() {
    long handle = in.getLong();
    return handle == 0 ? Entity.NONE : new Entity(handle);
  }

  private List<Object> list() {
    int count = in.getInt();
    var items = new ArrayList<Object>(count);
    for (int i = 0; i < count; i++) {
      items.add(read());
    }
    return items;
  }

  /** A table, unless it has a key that is not a string. */
  private Map<?, ?> map() {
    var table = new Table();
    Map<Object, Object> mixed = null;
    for (int left = in.getInt(); left > 0; left--) {
      Object key = read();
      if (mixed == null && key instanceof String name) {
        table.put(name, read());
      } else {
        mixed = mixed == null ? new LinkedHashMap<>(table) : mixed;
        mixed.put(key, read());
      }
    }
    return mixed == null ? table : mixed;
  }
}
