package orrery;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The three functions of liborrery-bridge.so. Pointers cross as numbers, which links sooner. */
@SuppressWarnings("restricted")
final class Bridge {
  static {
    System.load(System.getProperty("orrery.bridge"));
  }

  private static final MemorySegment NEXT = symbol("orrery_bridge_next");
  private static final MemorySegment ASK = symbol("orrery_bridge_ask");
  private static final MethodHandle EXCHANGE =
      Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_INT));
  private static final MemorySegment EVERYTHING = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  private static final Thread HOST_THREAD = Thread.currentThread();
  private static final WireWriter REQUEST = new WireWriter();

  /** The number of the world that the callback is for. */
  static long world;

  /** Linked on first use, since that takes a while. */
  private static final class Scalars {
    static final MethodHandle CALL =
        Linker.nativeLinker()
            .downcallHandle(
                symbol("orrery_bridge_scalar"),
                FunctionDescriptor.of(JAVA_DOUBLE, JAVA_INT, JAVA_DOUBLE, JAVA_DOUBLE),
                Linker.Option.critical(false));
  }

  private Bridge() {}

  static boolean onHostThread() {
    return Thread.currentThread() == HOST_THREAD;
  }

  /** Hands in an outcome, and waits for a job. Null when there are no more. */
  static WireReader next(WireWriter outcome) {
    return exchange(NEXT, outcome);
  }

  static Object ask(String function, Object... arguments) {
    if (!onHostThread()) {
      throw new EngineException(
          "the engine was called from another thread",
          "Call it only on the callback's own thread, and never from a parallel stream.");
    }
    REQUEST.start(arguments.length + 1);
    REQUEST.write(function);
    try {
      for (Object argument : arguments) {
        REQUEST.write(argument);
      }
    } catch (DataException problem) {
      throw problem.within("an argument of " + function);
    }
    List<?> answer = (List<?>) exchange(ASK, REQUEST).read();
    if ((Boolean) answer.get(0)) {
      return answer.get(1);
    }
    Table error = (Table) answer.get(1);
    throw new EngineException(
        (String) error.get("code"), (String) error.get("message"), (String) error.get("hint"));
  }

  static double scalar(int function, double a, double b) {
    try {
      return (double) Scalars.CALL.invokeExact(function, a, b);
    } catch (Throwable thrown) {
      throw Failure.unchecked(thrown);
    }
  }

  /** A view that is good until the arena is closed. */
  static MemorySegment memory(long address, long size, Arena arena) {
    return MemorySegment.ofAddress(address).reinterpret(size, arena, null);
  }

  private static MemorySegment symbol(String name) {
    return SymbolLookup.loaderLookup().findOrThrow(name);
  }

  private static WireReader exchange(MemorySegment function, WireWriter message) {
    long reply;
    try {
      reply = (long) EXCHANGE.invokeExact(function, message.address(), message.size());
    } catch (Throwable thrown) {
      throw Failure.unchecked(thrown);
    }
    return reply == 0
        ? null
        : new WireReader(copy(reply + Integer.BYTES, copy(reply, Integer.BYTES).getInt()));
  }

  private static ByteBuffer copy(long address, int size) {
    byte[] bytes = new byte[size];
    MemorySegment.copy(EVERYTHING, JAVA_BYTE, address, bytes, 0, size);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
