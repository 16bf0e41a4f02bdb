package orrery;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The classes that the project's files were compiled into. */
final class Project {
  private static final Set<Class<?>> CLASSES = new LinkedHashSet<>();

  private Project() {}

  /** Runs none of their code. */
  static void load(String folder) {
    for (String path : CLASSES.isEmpty() ? filesBelow(folder, ".class") : List.<String>of()) {
      String name = path.substring(0, path.length() - ".class".length()).replace('/', '.');
      try {
        CLASSES.add(Class.forName(name, false, Project.class.getClassLoader()));
      } catch (ClassNotFoundException thrown) {
        throw Failure.unchecked(thrown);
      }
    }
  }

  static Set<Class<?>> classes() {
    return CLASSES;
  }

  static boolean declares(Class<?> type) {
    return CLASSES.contains(type);
  }

  /** The script that is named like a file. */
  static Class<?> scriptIn(String path) {
    String stem = path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
    String space = Sources.packageOf(path);
    Class<?> found = null;
    for (Class<?> type : CLASSES) {
      if (Script.class.isAssignableFrom(type)
          && !Modifier.isAbstract(type.getModifiers())
          && type.getPackageName().equals(space)
          && (type.getSimpleName().equals(stem) || (found == null && isLike(type, stem)))) {
        found = type;
      }
    }
    if (found == null) {
      throw new EngineException(
          "it needs a class called " + stem + " that extends Script",
          "Write 'public class " + stem + " extends Script', or rename the file.");
    }
    return found;
  }

  static void refuseHiddenState() {
    for (Class<?> type : CLASSES) {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
          throw Sources.refusal(
              field,
              Names.of(type) + "." + field.getName()
                  + " is static, so it would be hidden state",
              "Make it final, or an instance field of a script, which the world keeps.");
        }
      }
    }
  }

  /** As sorted paths from the folder. */
  static List<String> filesBelow(String folder, String extension) {
    var found = new ArrayList<String>();
    String[] names = new File(folder).list();
    Arrays.sort(names);
    for (String name : names) {
      if (new File(folder, name).isDirectory()) {
        for (String inner : filesBelow(folder + "/" + name, extension)) {
          found.add(name + "/" + inner);
        }
      } else if (name.endsWith(extension)) {
        found.add(name);
      }
    }
    return found;
  }

  /** A file's name need not be an identifier: 2d-cursor.java may hold My2d_cursor. */
  private static boolean isLike(Class<?> type, String stem) {
    String name = letters(type.getSimpleName());
    return name.equals(letters(stem)) || name.equals("my" + letters(stem));
  }

  private static String letters(String name) {
    var kept = new StringBuilder();
    for (char letter : name.toLowerCase(Locale.ROOT).toCharArray()) {
      if (letter < 128 && Character.isLetterOrDigit(letter)) {
        kept.append(letter);
      }
    }
    return kept.toString();
  }
}
