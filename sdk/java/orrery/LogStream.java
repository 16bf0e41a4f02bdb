package orrery;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Takes what is printed to the engine's log, a line at a time. */
final class LogStream extends OutputStream {
  /** There is no log while a script is being loaded. */
  static boolean enabled;

  private final String function;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  LogStream(String function) {
    this.function = function;
  }

  @Override
  public void write(int value) {
    if (!enabled || !Bridge.onHostThread()) {
      return;
    }
    if (value == '\n') {
      send();
    } else {
      line.write(value);
    }
  }

  /** Sends a line that was left without an end. */
  void finish() {
    if (line.size() > 0) {
      send();
    }
  }

  private void send() {
    String text = line.toString(StandardCharsets.UTF_8);
    line.reset();
    Bridge.ask(function, text);
  }
}
