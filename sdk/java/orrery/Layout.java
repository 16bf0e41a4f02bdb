package orrery;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields of one of the project's classes, under the keys that they have as data. */
final class Layout {
  record Member(String key, Field field, Type type) {
    Object get(Object owner) {
      try {
        Object held = field.get(owner);
        return held == null && type == Entity.class ? Entity.NONE : held;
      } catch (IllegalAccessException thrown) {
        throw Failure.unchecked(thrown);
      }
    }
  }

  private static final String SUPPORTED =
      "Use boolean, a number, String, byte[], an enum, a value of the SDK, Object, or an array,"
          + " List, Map, record or plain class of those. Make a constant static final.";
  private static final Set<Class<?>> KEYS =
      Set.of(
          boolean.class, byte.class, short.class, int.class, long.class, float.class, double.class,
          Boolean.class, Byte.class, Short.class, Integer.class, Long.class, Float.class,
          Double.class, String.class, Object.class, Entity.class, UInt64.class);
  private static final Set<Class<?>> VALUES =
      Set.of(
          Vec2.class, Vec3.class, Vec4.class, Quat.class, Color.class, Matrix.class, Asset.class,
          Table.class);
  private static final Map<Class<?>, Layout> KNOWN = new HashMap<>();

  final List<Member> members = new ArrayList<>();

  private final Class<?> type;

  /** A record's canonical one, and else the one without parameters. Null if there is none. */
  private final Constructor<?> constructor;

  private Layout(Class<?> type) throws NoSuchFieldException {
    this.type = type;
    var parameters = new ArrayList<Class<?>>();
    if (type.isRecord()) {
      for (RecordComponent component : type.getRecordComponents()) {
        add(type.getDeclaredField(component.getName()));
        parameters.add(component.getType());
      }
    }
    for (Class<?> owner = type; !type.isRecord() && Project.declares(owner);
         owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
          add(field);
        }
      }
    }
    Constructor<?> found = null;
    for (Constructor<?> declared : type.getDeclaredConstructors()) {
      if (List.of(declared.getParameterTypes()).equals(parameters)) {
        found = declared;
        found.setAccessible(true);
      }
    }
    constructor = found;
  }

  static Layout of(Class<?> type) {
    Layout layout = KNOWN.get(type);
    if (layout != null) {
      return layout;
    }
    if (!Project.declares(type) || type.isAnonymousClass()) {
      throw new DataException("is of type " + Names.of(type) + ", which is not data", SUPPORTED);
    }
    try {
      KNOWN.put(type, new Layout(type));
    } catch (NoSuchFieldException thrown) {
      throw Failure.unchecked(thrown);
    }
    return KNOWN.get(type);
  }

  /** An instance with the members that the table has, and defaults for the rest. */
  Object make(Table data) {
    if (constructor == null) {
      throw new EngineException(
          Names.of(type) + " has no constructor without parameters",
          "Give its fields initialisers in place of parameters. Plain data can be a record.");
    }
    try {
      return type.isRecord() ? makeRecord(data) : fill(constructor.newInstance(), data);
    } catch (ReflectiveOperationException thrown) {
      throw Failure.unchecked(thrown);
    }
  }

  /** Refuses any field that would not come back the same from the world. */
  void checkFields(Set<Class<?>> seen) {
    for (Member member : seen.add(type) ? members : List.<Member>of()) {
      Field field = member.field();
      String name = Names.of(type) + "." + field.getName();
      if (!isData(member.type(), seen)) {
        throw Sources.refusal(
            field,
            name + " is state, which cannot be of type " + Names.of(member.type()),
            SUPPORTED + " A class needs a constructor without parameters, and no subclass.");
      }
      // The compiler copies a constant to where it is used, so setting the field would do nothing.
      boolean simple = field.getType().isPrimitive() || field.getType() == String.class;
      if (simple && Modifier.isFinal(field.getModifiers()) && !type.isRecord()) {
        throw Sources.refusal(
            field, name + " is state, so it cannot be final", "Remove 'final', or add 'static'.");
      }
    }
  }

  private void add(Field field) {
    String key = Names.snake(field.getName());
    for (Member member : members) {
      if (member.key().equals(key)) {
        throw Sources.refusal(
            field, Names.of(type) + " has two fields with the key '" + key + "'", "Rename one.");
      }
    }
    field.setAccessible(true);
    members.add(new Member(key, field, field.getGenericType()));
  }

  private Object fill(Object target, Table data) throws IllegalAccessException {
    for (Member member : members) {
      if (data.containsKey(member.key())) {
        member.field().set(target, convert(member, data));
      }
    }
    return target;
  }

  private Object makeRecord(Table data) throws ReflectiveOperationException {
    var arguments = new ArrayList<Object>();
    for (Member member : members) {
      boolean given = data.containsKey(member.key());
      arguments.add(given ? convert(member, data) : Conversion.zero(member.field().getType()));
    }
    return constructor.newInstance(arguments.toArray());
  }

  private static Object convert(Member member, Table data) {
    return Conversion.part(member.key(), data.get(member.key()), member.type());
  }

  private static boolean isKey(Class<?> type) {
    return KEYS.contains(type) || type.isEnum();
  }

  private static boolean isData(Type declared, Set<Class<?>> seen) {
    Class<?> type = Generics.erased(declared);
    if (isKey(type) || VALUES.contains(type) || type.getSuperclass() == Fields.class) {
      return true;
    } else if (type.isArray() || Generics.isList(type)) {
      return isData(Generics.inner(declared, 0), seen);
    } else if (Generics.isMap(type)) {
      return isKey(Generics.erased(Generics.inner(declared, 0)))
          && isData(Generics.inner(declared, 1), seen);
    } else if (!isPlain(type)) {
      return false;
    }
    of(type).checkFields(seen);
    return true;
  }

  /** Whether its fields are all there is to it, whichever object it turns out to be. */
  private static boolean isPlain(Class<?> type) {
    Class<?> root = type;
    while (Project.declares(root)) {
      root = root.getSuperclass();
    }
    for (Class<?> other : Project.classes()) {
      if (other.getSuperclass() == type) {
        return false;
      }
    }
    return root != type
        && (root == Object.class || root == Record.class)
        && !Modifier.isAbstract(type.getModifiers())
        && of(type).constructor != null;
  }
}
