package orrery;

import java.lang.reflect.Type;
import java.util.Locale;

/** How Java's names are spelled in the engine, and in errors. */
final class Names {
  private Names() {}

  /** "max_speed" of "maxSpeed" and of "MAX_SPEED". */
  static String snake(String name) {
    boolean hasSmall = !name.equals(name.toUpperCase(Locale.ROOT));
    var made = new StringBuilder();
    char last = '_';
    for (char letter : name.toCharArray()) {
      boolean inWord = Character.isLowerCase(last) || Character.isDigit(last);
      if (hasSmall && inWord && Character.isUpperCase(letter)) {
        made.append('_');
      }
      if (letter != '_' || !made.isEmpty()) {
        made.append(Character.toLowerCase(letter));
      }
      last = letter;
    }
    return made.toString();
  }

  /** Without packages: {@code List<Integer>}. */
  static String of(Type type) {
    return type.getTypeName().replaceAll("\\w+[.$](?=[A-Za-z])", "");
  }
}
