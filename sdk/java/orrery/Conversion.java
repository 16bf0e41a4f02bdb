package orrery;

import static orrery.Generics.erased;
import static orrery.Generics.inner;
import static orrery.Generics.isList;
import static orrery.Generics.isMap;

import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns what {@link WireReader} gives into the types that scripts declare. */
final class Conversion {
  private Conversion() {}

  /** For bindings, which spell a type out: List, List, Float. The name is for an error. */
  @SuppressWarnings("unchecked")
  static <T> T typed(Object data, String name, Class<?>... type) {
    if (type.length == 1 || data == null) {
      return (T) to(data, type[0], name);
    }
    Class<?>[] inner = Arrays.copyOfRange(type, 1, type.length);
    var items = new ArrayList<Object>();
    for (Object item : (List<?>) data) {
      items.add(typed(item, name, inner));
    }
    return (T) Collections.unmodifiableList(items);
  }

  static Object to(Object data, Type type, String name) {
    try {
      return to(data, type);
    } catch (DataException problem) {
      throw problem.within(name);
    }
  }

  static Object part(Object key, Object data, Type type) {
    try {
      return to(data, type);
    } catch (DataException problem) {
      throw problem.under(key);
    }
  }

  /** What a field holds before it is set. */
  static Object zero(Class<?> type) {
    return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : to(null, type);
  }

  static boolean isWhole(Object value) {
    return value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte;
  }

  private static Object to(Object data, Type type) {
    Class<?> wanted = erased(type);
    Object made;
    if (wanted == Object.class || (type instanceof Class<?> && wanted.isInstance(data))) {
      return data;
    } else if (data == null && !wanted.isPrimitive()) {
      return wanted == Entity.class ? Entity.NONE : null;
    } else if (data instanceof Number number) {
      made = fromNumber(number, wanted);
    } else if (data instanceof String text) {
      made = wanted.isEnum()      ? constant(text, wanted)
          : wanted == Asset.class ? new Asset(text)
                                  : null;
    } else if (data instanceof List<?> items) {
      made = fromList(items, type, wanted);
    } else if (data instanceof Map<?, ?> map) {
      made = fromMap(map, type, wanted);
    } else {
      made = data instanceof Boolean && wanted == boolean.class ? data : null;
    }
    if (made == null) {
      throw new DataException(
          "is " + kindOf(data) + ", and must be of type " + Names.of(type),
          "Correct the value, or the declared type.");
    }
    return made;
  }

  // These give null for data of the wrong kind.

  private static Object fromNumber(Number number, Class<?> type) {
    long whole = number.longValue();
    if (type == double.class || type == Double.class) {
      return number.doubleValue();
    } else if (type == float.class || type == Float.class) {
      return number.floatValue();
    } else if (!isWhole(number) && whole != number.doubleValue()) {
      return null;
    } else if (type == long.class || type == Long.class) {
      return whole;
    } else if (type == int.class || type == Integer.class) {
      return fitting((int) whole, whole, type);
    } else if (type == short.class || type == Short.class) {
      return fitting((short) whole, whole, type);
    } else if (type == byte.class || type == Byte.class) {
      return fitting((byte) whole, whole, type);
    }
    return type == UInt64.class && whole >= 0 ? new UInt64(whole) : null;
  }

  private static Number fitting(Number narrowed, long whole, Class<?> type) {
    if (narrowed.longValue() != whole) {
      throw new DataException(
          "is " + whole + ", which does not fit " + Names.of(type),
          "Declare it with a wider type.");
    }
    return narrowed;
  }

  private static Object constant(String key, Class<?> type) {
    var keys = new ArrayList<String>();
    for (Object constant : type.getEnumConstants()) {
      keys.add(Names.snake(((Enum<?>) constant).name()));
      if (keys.getLast().equals(key)) {
        return constant;
      }
    }
    throw new DataException(
        "is '" + key + "', which " + Names.of(type) + " does not name",
        "Use one of " + String.join(", ", keys) + ".");
  }

  private static Object fromList(List<?> items, Type type, Class<?> wanted) {
    if (isList(wanted) || wanted.isArray()) {
      Type item = inner(type, 0);
      Object array = Array.newInstance(isList(wanted) ? Object.class : erased(item), items.size());
      for (int i = 0; i < items.size(); i++) {
        Array.set(array, i, part(i, items.get(i), item));
      }
      return isList(wanted) ? new ArrayList<>(Arrays.asList((Object[]) array)) : array;
    }
    // Lua cannot tell an empty list from an empty map.
    if (Map.class.isAssignableFrom(wanted)) {
      return items.isEmpty() ? to(new Table(), type) : null;
    }
    return items.stream().allMatch(Number.class::isInstance)
        ? vector((float[]) to(items, float[].class), wanted)
        : null;
  }

  /** A scene, and a command's reply, have vectors as lists. */
  private static Object vector(float[] parts, Class<?> type) {
    if (parts.length == 2 && type == Vec2.class) {
      return new Vec2(parts[0], parts[1]);
    } else if (parts.length == 3 && type == Vec3.class) {
      return new Vec3(parts[0], parts[1], parts[2]);
    } else if ((parts.length == 3 || parts.length == 4) && type == Color.class) {
      return new Color(parts[0], parts[1], parts[2], parts.length == 4 ? parts[3] : 1);
    } else if (parts.length == 4 && type == Quat.class) {
      return new Quat(parts[0], parts[1], parts[2], parts[3]);
    }
    return parts.length == 4 && type == Vec4.class
        ? new Vec4(parts[0], parts[1], parts[2], parts[3])
        : null;
  }

  private static Object fromMap(Map<?, ?> map, Type type, Class<?> wanted) {
    if (isMap(wanted)) {
      var made = new LinkedHashMap<Object, Object>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        Object key = entry.getKey();
        made.put(part(key, key, inner(type, 0)), part(key, entry.getValue(), inner(type, 1)));
      }
      return made;
    } else if (map instanceof Table table && wanted.getSuperclass() == Fields.class) {
      return record(table, wanted);
    } else if (map instanceof Table table && Project.declares(wanted) && !wanted.isEnum()) {
      return Layout.of(wanted).make(table);
    }
    return map.isEmpty() ? fromList(List.of(), type, wanted) : null;
  }

  private static Fields record(Table table, Class<?> type) {
    try {
      var made = (Fields) type.getConstructor().newInstance();
      made.given = table;
      return made;
    } catch (ReflectiveOperationException thrown) {
      throw Failure.unchecked(thrown);
    }
  }

  private static String kindOf(Object data) {
    return switch (data) {
      case null -> "null";
      case String text -> "a string";
      case Number number -> "the number " + number;
      case List<?> list -> "a list";
      case Map<?, ?> map -> "a map";
      default -> "of type " + Names.of(data.getClass());
    };
  }
}
