package orrery;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.List;

/**
 * A system's fields, a row for each entity, in memory that is shared with the engine. A buffer is
 * read-only unless the query writes its field, and throws if it is used after the callback.
 */
public final class Columns {
  private final Arena arena;
  private final int count;
  private final long entitiesAddress;
  private final List<?> columns;
  private LongBuffer entities;

  Columns(List<?> given, Arena arena) {
    this.arena = arena;
    count = ((Long) given.get(0)).intValue();
    entitiesAddress = (Long) given.get(1);
    columns = (List<?>) given.get(2);
  }

  /** Of rows. */
  public int count() {
    return count;
  }

  public Entity entity(int row) {
    if (entities == null) {
      entities = view(entitiesAddress, Long.BYTES, false).asLongBuffer();
    }
    return new Entity(entities.get(row));
  }

  /** A column of floats, or of vectors, with each row's parts side by side. */
  public FloatBuffer floats(String field) {
    return column(field, "float", Float.BYTES).asFloatBuffer();
  }

  public DoubleBuffer doubles(String field) {
    return column(field, "double", Double.BYTES).asDoubleBuffer();
  }

  /** A column of int32, or the bits of one of uint32. */
  public IntBuffer ints(String field) {
    return column(field, "int32", Integer.BYTES).asIntBuffer();
  }

  /** A column of int64, or the bits of one of uint64. */
  public LongBuffer longs(String field) {
    return column(field, "int64", Long.BYTES).asLongBuffer();
  }

  /** Each is 0 or 1. */
  public ByteBuffer booleans(String field) {
    return column(field, "bool", 1);
  }

  private ByteBuffer column(String field, String scalar, int size) {
    for (Object entry : columns) {
      List<?> column = (List<?>) entry;
      if (!column.get(0).equals(field)) {
        continue;
      }
      if (!((String) column.get(1)).endsWith(scalar)) {
        throw new EngineException(
            field + " holds " + column.get(1) + ", and not " + scalar,
            "Ask for it with the one of floats, doubles, ints, longs and booleans that fits.");
      }
      return view((Long) column.get(4), size * (Long) column.get(2), (Boolean) column.get(3));
    }
    throw new EngineException(
        "there is no column '" + field + "'", "Add it to the query's read or write.");
  }

  private ByteBuffer view(long address, long rowSize, boolean writable) {
    var memory = Bridge.memory(address, count * rowSize, arena);
    return (writable ? memory : memory.asReadOnly()).asByteBuffer().order(ByteOrder.nativeOrder());
  }
}
