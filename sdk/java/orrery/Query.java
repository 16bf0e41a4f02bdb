package orrery;

import java.util.ArrayList;
import java.util.List;

/** Which entities a system is for, and which of their fields it gets as columns. */
public final class Query {
  final Table lists = new Table();

  public Query() {}

  /** Fields, such as "Mover.velocity". */
  public Query read(String... fields) {
    return add("read", fields);
  }

  /** Fields, which can be read too. */
  public Query write(String... fields) {
    return add("write", fields);
  }

  /** More components that an entity must have. */
  public Query with(String... components) {
    return add("with", components);
  }

  /** Components that it must lack. */
  public Query without(String... components) {
    return add("without", components);
  }

  private Query add(String list, String[] names) {
    var all = new ArrayList<Object>((List<?>) lists.getOrDefault(list, List.of()));
    all.addAll(List.of(names));
    lists.put(list, all);
    return this;
  }
}
