package orrery;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.nio.ReadOnlyBufferException;
import java.util.ArrayList;
import java.util.List;

/** An exception, as the error of an outcome. */
final class Failure {
  private static final int MOST_FRAMES = 32;

  private Failure() {}

  static RuntimeException unchecked(Throwable thrown) {
    return new UndeclaredThrowableException(thrown);
  }

  static Table describe(Throwable thrown) {
    while (isWrapper(thrown) && thrown.getCause() != null) {
      thrown = thrown.getCause();
    }
    String name = thrown.getClass().getSimpleName();
    var error = new Table();
    error.put("code", thrown instanceof OutOfMemoryError ? "out_of_memory" : "script_error");
    error.put("message", thrown.getMessage() == null ? name : name + ": " + thrown.getMessage());
    error.put("stack", stackOf(thrown));
    if (thrown instanceof EngineException refusal) {
      error.put("message", refusal.getMessage());
      error.put("hint", refusal.hint());
    } else if (thrown instanceof ReadOnlyBufferException) {
      error.put("hint", "If this is a column, move its field to the query's write.");
    }
    return error;
  }

  private static boolean isWrapper(Throwable thrown) {
    return thrown instanceof UndeclaredThrowableException
        || thrown instanceof InvocationTargetException
        || thrown instanceof ExceptionInInitializerError;
  }

  private static List<Object> stackOf(Throwable thrown) {
    var stack = new ArrayList<Object>();
    if (thrown instanceof EngineException refusal) {
      add(stack, refusal.place);
    }
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (stack.size() < MOST_FRAMES) {
        add(stack, Sources.placeOf(frame));
      }
    }
    return stack;
  }

  private static void add(List<Object> stack, Place place) {
    if (place != null) {
      stack.add(List.of(place.file(), place.line(), place.function()));
    }
  }
}
