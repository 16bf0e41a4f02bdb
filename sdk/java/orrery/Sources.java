package orrery;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds places in the project's text, since a class has no folder, and a field no line. */
final class Sources {
  private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([^\\s;]+)\\s*;");

  private Sources() {}

  static String packageOf(String path) {
    Matcher declared = PACKAGE.matcher(read(path));
    return declared.find() ? declared.group(1) : "";
  }

  /** Null unless the frame is in one of the project's files. */
  static Place placeOf(StackTraceElement frame) {
    for (Class<?> type : Project.classes()) {
      if (!type.getName().equals(frame.getClassName())) {
        continue;
      }
      for (String path : Project.filesBelow(".", ".java")) {
        if (("/" + path).endsWith("/" + frame.getFileName())
            && packageOf(path).equals(type.getPackageName())) {
          return new Place(path, frame.getLineNumber(), frame.getMethodName());
        }
      }
    }
    return null;
  }

  /** An error at a member's declaration. */
  static EngineException refusal(Member member, String message, String hint) {
    var error = new EngineException(message, hint);
    error.place = placeOf(member);
    return error;
  }

  private static Place placeOf(Member member) {
    Class<?> type = member.getDeclaringClass();
    Class<?> named = type.isAnonymousClass() ? type.getNestHost() : type;
    Pattern declaration = Pattern.compile(
        "(?s)\\b(?:class|record|enum|interface)\\s+" + Pattern.quote(named.getSimpleName())
        + "\\b.*?" + (Modifier.isStatic(member.getModifiers()) ? "\\bstatic\\b[^;{]*?" : "")
        + "[\\w>\\],]\\s+(" + Pattern.quote(member.getName()) + ")\\s*"
        + (member instanceof Method ? "\\(" : "[=;,)\\[]"));
    for (String path : Project.filesBelow(".", ".java")) {
      String text = read(path);
      Matcher found = declaration.matcher(text);
      if (packageOf(path).equals(type.getPackageName()) && found.find()) {
        return new Place(path, (int) text.substring(0, found.end(1)).lines().count(), "");
      }
    }
    return null;
  }

  private static String read(String path) {
    try (var file = new FileInputStream(path)) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException thrown) {
      throw new UncheckedIOException(thrown);
    }
  }
}
