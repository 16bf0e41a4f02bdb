package orrery;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The methods of a script's class that a timer can call. The world keeps only their names. */
final class Timers {
  /** Those of the script whose callback this is. */
  static Timers running;

  /** Null for a name that several methods have. */
  private final Map<String, Method> methods = new TreeMap<>();

  /** The key of the method that a reference such as {@code this::explode} names. */
  static String keyOf(Script script, Serializable reference) {
    SerializedLambda parts;
    try {
      Method describe = reference.getClass().getDeclaredMethod("writeReplace");
      describe.setAccessible(true);
      parts = (SerializedLambda) describe.invoke(reference);
    } catch (ReflectiveOperationException notAReference) {
      throw refusal();
    }
    String key = Names.snake(parts.getImplMethodName());
    if (parts.getCapturedArgCount() != 1
        || parts.getCapturedArg(0) != script
        || running.methods.get(key) == null) {
      throw refusal();
    }
    return key;
  }

  /** Takes those of subclasses first. */
  void add(String key, Method method) {
    Method known = methods.get(key);
    if (known == null || !Arrays.equals(known.getParameterTypes(), method.getParameterTypes())) {
      method.setAccessible(true);
      methods.put(key, methods.containsKey(key) ? null : method);
    }
  }

  Set<String> keys() {
    return methods.keySet();
  }

  void run(Script script, String key, Object argument) {
    Method method = methods.get(key);
    if (method == null) {
      throw refusal();
    }
    Object[] arguments = new Object[method.getParameterCount()];
    if (arguments.length == 1) {
      String name = "the argument of " + method.getName();
      arguments[0] = Conversion.to(argument, method.getGenericParameterTypes()[0], name);
    }
    try {
      method.invoke(script, arguments);
    } catch (ReflectiveOperationException thrown) {
      throw Failure.unchecked(thrown);
    }
  }

  private static EngineException refusal() {
    return new EngineException(
        "a timer can call only a method of this script",
        "Write it like this::explode. A lambda cannot be saved with the world, and the method must"
            + " be neither overloaded nor a callback.");
  }
}
