package orrery;

import java.lang.foreign.Arena;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** A class that extends {@link Script}, as the engine sees it. */
final class ScriptClass {
  private static final Map<String, String> CALLBACKS =
      Map.of(
          "on_create", "onCreate()",
          "fixed_update", "fixedUpdate(double dt)",
          "system", "system(double dt, Columns columns)",
          "on_events", "onEvents(List<Event> events)",
          "on_destroy", "onDestroy()",
          "update", "update(double dt)",
          "migrate", "migrate(int version, Table old)");

  private final Layout layout;
  private final List<String> callbacks = new ArrayList<>();
  private final Timers timers = new Timers();

  ScriptClass(Class<?> type) {
    layout = Layout.of(type);
    layout.checkFields(new HashSet<>());
    for (Class<?> owner = type; owner != Script.class; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (!method.isSynthetic() && !Modifier.isStatic(method.getModifiers())) {
          add(method);
        }
      }
    }
  }

  Table describe() {
    Script script = make(new Table());
    var methods = new ArrayList<>(callbacks);
    methods.addAll(timers.keys());
    Query query = script.query();
    var description = new Table();
    description.put("state", script);
    description.put("methods", methods);
    description.put("version", script.version());
    description.put("query", query == null ? null : query.lists);
    return description;
  }

  /** Gives the instance that served, which holds the new state. */
  Script invoke(String method, Entity entity, Table state, List<?> arguments) {
    Script script = make(state);
    script.owner = entity;
    Object first = arguments.isEmpty() ? null : arguments.getFirst();
    switch (method) {
      case "fixed_update" -> script.fixedUpdate(((Number) first).doubleValue());
      case "system" -> {
        try (Arena arena = Arena.ofConfined()) {
          script.system(
              ((Number) first).doubleValue(), new Columns((List<?>) arguments.get(1), arena));
        }
      }
      case "update" -> script.update(((Number) first).doubleValue());
      case "on_events" -> script.onEvents(events((List<?>) first));
      case "on_create" -> script.onCreate();
      case "on_destroy" -> script.onDestroy();
      case "migrate" -> script.migrate(((Number) first).intValue(), (Table) arguments.get(1));
      default -> timers.run(script, method, first);
    }
    return script;
  }

  private Script make(Table state) {
    Timers.running = timers;
    try {
      return (Script) layout.make(state);
    } catch (DataException problem) {
      throw problem.within("state");
    }
  }

  private void add(Method method) {
    String key = Names.snake(method.getName());
    if (!CALLBACKS.containsKey(key)) {
      if (method.getParameterCount() <= 1) {
        timers.add(key, method);
      }
      return;
    }
    try {
      Script.class.getMethod(method.getName(), method.getParameterTypes());
      callbacks.add(key);
    } catch (NoSuchMethodException overridesNone) {
      throw Sources.refusal(
          method,
          Names.of(method.getDeclaringClass()) + "." + method.getName()
              + " is named like a callback, and overrides none",
          "Write 'public void " + CALLBACKS.get(key) + "', or rename it.");
    }
  }

  private static List<Event> events(List<?> given) {
    var events = new ArrayList<Event>(given.size());
    for (Object fields : given) {
      events.add(Events.of((Table) fields));
    }
    return events;
  }
}
