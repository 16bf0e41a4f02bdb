package orrery;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The program that runs a project's Java scripts, one job at a time. */
final class Host {
  private final String compiled;
  private final Map<String, ScriptClass> classes = new HashMap<>();
  private final WireWriter outcome = new WireWriter();
  private final LogStream output = new LogStream("log.info");
  private final LogStream warnings = new LogStream("log.warning");

  private Host(String compiled) {
    this.compiled = compiled;
  }

  /** Takes the folder of the project's classes. */
  public static void main(String[] arguments) {
    new Host(arguments[0]).serve();
    // A thread that a script left running must not keep the process.
    Runtime.getRuntime().halt(0);
  }

  private void serve() {
    WireReader job = Bridge.next(outcome);
    System.setOut(new PrintStream(output, false, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(warnings, false, StandardCharsets.UTF_8));
    for (; job != null; job = Bridge.next(outcome)) {
      try {
        conclude(true, run(job));
      } catch (Throwable thrown) {
        conclude(false, Failure.describe(thrown));
      }
    }
  }

  private Object run(WireReader job) {
    job.openList();
    boolean invokes = job.read().equals("invoke");
    String path = (String) job.read();
    LogStream.enabled = invokes;
    if (!invokes) {
      Project.load(compiled);
      Project.refuseHiddenState();
      classes.put(path, new ScriptClass(Project.scriptIn(path)));
      return classes.get(path).describe();
    }
    String method = (String) job.read();
    long handle = ((Entity) job.read()).handle;
    Bridge.world = (Long) job.read();
    return classes.get(path).invoke(
        method, new Entity(handle), (Table) job.read(), (List<?>) job.read());
  }

  private void conclude(boolean succeeded, Object value) {
    output.finish();
    warnings.finish();
    outcome.start(2);
    outcome.write(succeeded);
    try {
      outcome.write(value);
    } catch (DataException problem) {
      throw problem.within(value instanceof Script ? "state" : "the script");
    }
  }
}
