package orrery;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes declared types apart. */
final class Generics {
  private Generics() {}

  static boolean isList(Class<?> type) {
    return type == List.class || type == ArrayList.class;
  }

  static boolean isMap(Class<?> type) {
    return Map.class.isAssignableFrom(type) && type.isAssignableFrom(LinkedHashMap.class);
  }

  /** Without its arguments. A type variable gives Void, which nothing can be. */
  static Class<?> erased(Type type) {
    if (type instanceof Class<?> plain) {
      return plain;
    } else if (type instanceof ParameterizedType generic) {
      return (Class<?>) generic.getRawType();
    } else if (type instanceof GenericArrayType array) {
      return erased(array.getGenericComponentType()).arrayType();
    }
    return type instanceof WildcardType any ? erased(any.getUpperBounds()[0]) : Void.class;
  }

  /** An argument of a list's or a map's type, or the type of an array's items. */
  static Type inner(Type type, int index) {
    if (type instanceof ParameterizedType generic) {
      return generic.getActualTypeArguments()[index];
    } else if (type instanceof GenericArrayType array) {
      return array.getGenericComponentType();
    }
    return erased(type).isArray() ? erased(type).componentType() : Object.class;
  }
}
