// The schema in Java. A project chooses the names of components and enumerations, so components
// have a suffix, enumerations and records have a package, and all that they name is qualified.

#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/managed.hpp>

namespace orrery::detail {
namespace {

/// With the methods of Object, and the packages, which a variable would hide.
constexpr std::string_view java_reserved =
    "abstract assert boolean break byte case catch char class const continue default do double "
    "else enum extends false final finally float for goto if implements import instanceof int "
    "interface long native new null package private protected public return short static strictfp "
    "super switch synchronized this throw throws transient true try void volatile while yield "
    "clone equals finalize getClass hashCode notify notifyAll toString wait java orrery";
constexpr std::string_view java_entity_members =
    "add alive children despawn has isNone name named parent remove teleport worldPosition";

NameScope java_members(std::string_view more = "") {
  return NameScope(format_text("{} {}", java_reserved, more));
}

constexpr auto java_name = [](const ApiMember& member) {
  return unreserved(camel_case(member.name), java_reserved);
};

/// Without type arguments.
std::string java_class(const ApiType& type, bool boxed) {
  using enum ApiType::Kind;
  switch (type.kind) {
    case nothing:
      return "void";
    case any:
      return "java.lang.Object";
    case boolean:
      return boxed ? "java.lang.Boolean" : "boolean";
    case int32:
      return boxed ? "java.lang.Integer" : "int";
    case uint32:
    case int64:
      return boxed ? "java.lang.Long" : "long";
    case uint64:
      return "orrery.UInt64";
    case float32:
      return boxed ? "java.lang.Float" : "float";
    case float64:
      return boxed ? "java.lang.Double" : "double";
    case string:
      return "java.lang.String";
    case bytes:
      return "byte[]";
    case map:
      return "orrery.Table";
    case list:
      return "java.util.List";
    case enumeration:
    case record:
      return "orrery.types." + type.name;
    default:
      return "orrery." + pascal_case(ApiType{type.kind}.text());
  }
}

std::string java_type(const ApiType& type, bool boxed = false) {
  return java_class(type, boxed || type.optional) +
         (type.element != nullptr ? "<" + java_type(*type.element, true) + ">" : "");
}

/// As Conversion.typed takes it.
std::string java_classes_of(const ApiType& type) {
  return java_class(type, type.optional) + ".class" +
         (type.element != nullptr ? ", " + java_classes_of(*type.element) : "");
}

/// A caller may give any map, and a double for a float, which the engine rounds.
std::string java_parameter_type(const ApiType& type, bool boxed = false) {
  using enum ApiType::Kind;
  if (type.kind == map) {
    return "java.util.Map<java.lang.String, ?>";
  }
  if (type.kind == list) {
    const bool open = type.element->kind == map || type.element->kind == any;
    return open ? format_text("java.util.List<? extends {}>", java_parameter_type(*type.element))
                : java_type(type);
  }
  return java_class(type.kind == float32 ? ApiType{float64} : type, boxed);
}

constexpr auto java_parameter = [](const ApiMember& parameter) {
  return java_parameter_type(parameter.type) + " " + java_name(parameter);
};

void write_java_doc(CodeText& code, std::string_view indent, std::string_view doc) {
  code.blank();
  if (!doc.empty()) {
    code.line("{}/** {} */", indent, markup_text(doc));
  }
}

/// A file for each class, and `name` is like "orrery.types.Hit".
class JavaFiles {
 public:
  template <class Write>
  void add(std::string name, std::string_view doc, const Write& write) {
    CodeText code;
    code.line("// {}\n\npackage {};", generated_notice, name.substr(0, name.rfind('.')));
    write_java_doc(code, "", doc);
    write(code);
    code.line("}}");
    std::ranges::replace(name, '.', '/');
    files_.push_back({name + ".java", std::move(code).take()});
  }

  std::vector<TextFile> take() && { return std::move(files_); }

 private:
  std::vector<TextFile> files_;
};

void write_java_component(CodeText& code, const ApiRecord& component) {
  code.line("public final class {}Component extends Component {{", component.name);
  code.line("  {}Component(Entity owner) {{\n    super(owner);\n  }}", component.name);
  NameScope names = java_members();
  for (const ApiMember& field : component.members) {
    const std::string name = names.claim(camel_case(field.name));
    write_java_doc(code, "  ", field.doc);
    code.line("  public {} {}() {{\n    return read(\"{}.{}\", {});\n  }}", java_type(field.type),
              name, component.name, field.name, java_classes_of(field.type));
    if (!component.read_only) {
      write_java_doc(code, "  ", field.doc);
      // A field that is escaped has a setter that is too, so that no two are alike.
      code.line("  public void set{}{}({} value) {{\n    write(\"{}.{}\", value);\n  }}",
                upper_case(name.substr(0, 1)), name.substr(1), java_type(field.type),
                component.name, field.name);
    }
  }
}

void write_java_accessors(CodeText& code, const Api& api) {
  code.line("abstract sealed class Components permits Entity {{");
  code.line("  final Component named(String name) {{\n    return switch (name) {{");
  for (const ApiRecord& component : api.components) {
    code.line("      case \"{0}\" -> new {0}Component((Entity) this);", component.name);
  }
  code.line("      default -> throw new IllegalArgumentException(name);\n    }};\n  }}");
  NameScope names = java_members(java_entity_members);
  for (const ApiRecord& component : api.components) {
    write_java_doc(code, "  ", component.doc);
    code.line("  public {0}Component {1}() {{\n    return new {0}Component((Entity) this);\n  }}",
              component.name, names.claim(camel_case(component.name)));
  }
}

void write_java_record(CodeText& code, const ApiRecord& record) {
  code.line("public final class {0} extends orrery.Fields {{\n  public {0}() {{}}", record.name);
  for (const ApiMember& field : record.members) {
    write_java_doc(code, "  ", field.doc);
    code.line("  public {} {}() {{\n    return field(\"{}\", {});\n  }}\n", java_type(field.type),
              java_name(field), field.name, java_classes_of(field.type));
    code.line("  public {0} with{1}({2} value) {{\n    return copyWith(new {0}(), \"{3}\", value);",
              record.name, pascal_case(field.name), java_type(field.type), field.name);
    code.line("  }}");
  }
}

void add_java_events(JavaFiles& files, const Api& api) {
  std::string names;
  for (const ApiRecord& event : api.events) {
    names += format_text("{}\n    {}Event", names.empty() ? "" : ",", event.name);
    files.add(format_text("orrery.{}Event", event.name), event.doc, [&](CodeText& code) {
      code.line("public record {}Event({}) implements Event {{", event.name,
                join_members(event.members, [](const ApiMember& field) {
                  return java_type(field.type) + " " + java_name(field);
                }));
    });
  }
  files.add(
      "orrery.Event", "Something that happened in this tick. Match on its type to read it.",
      [&](CodeText& code) { code.line("public sealed interface Event permits{} {{", names); });
  files.add("orrery.Events", "", [&](CodeText& code) {
    code.line(
        "final class Events {{\n  private Events() {{}}\n\n  static Event of(Table fields) {{");
    code.line("    return switch ((String) fields.get(\"type\")) {{");
    for (const ApiRecord& event : api.events) {
      code.line("      case \"{0}\" -> new {0}Event({1});", event.name,
                join_members(event.members, [](const ApiMember& field) {
                  return format_text(R"(Conversion.typed(fields.get("{0}"), "{0}", {1}))",
                                     field.name, java_classes_of(field.type));
                }));
    }
    code.line("      default -> throw new IllegalArgumentException(fields.toString());");
    code.line("    }};\n  }}");
  });
}

/// An entity is Entity.NONE in place of null.
bool gives_optional(const ApiFunction& function) {
  return function.result.optional && function.result.kind != ApiType::Kind::entity;
}

void open_java_method(CodeText& code, const ApiFunction& function, std::string_view name,
                      std::string_view parameters) {
  const std::string type = java_type(function.result);
  write_java_doc(code, "  ", function.doc);
  code.line("  public static {} {}({}) {{",
            gives_optional(function) ? format_text("java.util.Optional<{}>", type) : type, name,
            parameters);
}

void close_java_method(CodeText& code, const ApiFunction& function, std::string_view asked,
                       std::string_view arguments) {
  const std::string call =
      format_text("Bridge.ask(\"{}\"{}{})", asked, arguments.empty() ? "" : ", ", arguments);
  const std::string typed = format_text("Conversion.typed({}, \"{}\", {})", call, function.name(),
                                        java_classes_of(function.result));
  code.line("    {};\n  }}", function.result.kind == ApiType::Kind::nothing ? call
                             : gives_optional(function)
                                 ? format_text("return java.util.Optional.ofNullable({})", typed)
                                 : "return " + typed);
}

std::span<const ApiMember> required_parameters(const ApiFunction& function) {
  return {function.parameters.begin(),
          std::ranges::find_if(function.parameters,
                               [](const ApiMember& member) { return member.type.optional; })};
}

/// An overload for each number of arguments, and one in which null skips a number.
void write_java_overloads(CodeText& code, const ApiFunction& function, std::string_view name) {
  const std::span<const ApiMember> all = function.parameters;
  if (function.variadic) {
    open_java_method(code, function, name,
                     format_text("{}... {}", java_type(*all[0].type.element), java_name(all[0])));
    close_java_method(code, function, function.name(), "(Object) " + java_name(all[0]));
    return;
  }
  for (std::size_t count = required_parameters(function).size(); count <= all.size(); ++count) {
    open_java_method(code, function, name, join_members(all.first(count), java_parameter));
    close_java_method(code, function, function.name(), join_members(all.first(count), java_name));
  }
  const std::string skipping = join_members(all, [&](const ApiMember& parameter) {
    return java_parameter_type(parameter.type,
                               parameter.type.optional && &parameter != &all.back()) +
           " " + java_name(parameter);
  });
  if (skipping != join_members(all, java_parameter)) {
    open_java_method(code, function, name, skipping);
    close_java_method(code, function, function.name(), join_members(all, java_name));
  }
}

void write_java_options(CodeText& code, std::string_view type, std::span<const ApiMember> options) {
  code.line("\n  public static final class {0} {{\n    private final Table given;\n", type);
  code.line("    private {}(Table given) {{\n      this.given = given;\n    }}", type);
  for (const ApiMember& option : options) {
    write_java_doc(code, "    ", option.doc);
    code.line("    public {} {}({} value) {{\n      given.put(\"{}\", value);", type,
              java_name(option), java_parameter_type(option.type), option.name);
    code.line("      return this;\n    }}");
  }
  code.line("  }}");
}

/// Takes what is required in order, and the rest through a lambda: `it -> it.name("Ball")`.
void write_java_named(CodeText& code, const ApiFunction& function, const std::string& name,
                      bool is_command) {
  const std::span<const ApiMember> required = required_parameters(function);
  const std::string type = pascal_case(name) + "Options";
  const std::string arguments =
      is_command ? format_text("\"{}\", given_", function.name())
                 : join_members(function.parameters, [](const ApiMember& parameter) {
                     return format_text("given_.get(\"{}\")", parameter.name);
                   });
  const auto write = [&](const std::string& options) {
    open_java_method(code, function, name,
                     join_members(required, java_parameter) +
                         (required.empty() || options.empty() ? "" : ", ") + options);
    code.line("    var given_ = new Table();");
    for (const ApiMember& parameter : required) {
      code.line("    given_.put(\"{}\", {});", parameter.name, java_name(parameter));
    }
    if (!options.empty()) {
      code.line("    options_.accept(new {}(given_));", type);
    }
    close_java_method(code, function, is_command ? "world.call" : function.name(), arguments);
  };
  write("");
  if (required.size() < function.parameters.size()) {
    write(format_text("java.util.function.Consumer<{}> options_", type));
    write_java_options(code, type, std::span(function.parameters).subspan(required.size()));
  }
}

void write_java_group(CodeText& code, std::string_view type, std::span<const ApiFunction> functions,
                      bool are_commands) {
  code.line("public final class {0} {{\n  private {0}() {{}}", type);
  NameScope names = java_members();
  for (const ApiFunction& function : functions) {
    const std::string name =
        names.claim(camel_case(are_commands ? function.name() : function.verb));
    if (function.named) {
      write_java_named(code, function, name, are_commands);
    } else {
      write_java_overloads(code, function, name);
    }
  }
}

}  // namespace

std::vector<TextFile> java_bindings(const Api& api) {
  JavaFiles files;
  for (const ApiEnumeration& enumeration : api.enumerations) {
    files.add("orrery.types." + enumeration.name, enumeration.doc, [&](CodeText& code) {
      code.line("public enum {} {{", enumeration.name);
      for (const std::string& value : enumeration.values) {
        code.line("  {},", unreserved(upper_case(value), ""));
      }
    });
  }
  for (const ApiRecord& record : api.records) {
    files.add("orrery.types." + record.name, record.doc,
              [&](CodeText& code) { write_java_record(code, record); });
  }
  for (const ApiRecord& component : api.components) {
    files.add(format_text("orrery.{}Component", component.name), component.doc,
              [&](CodeText& code) { write_java_component(code, component); });
  }
  files.add("orrery.Components", "", [&](CodeText& code) { write_java_accessors(code, api); });
  add_java_events(files, api);
  for (const auto group : by_group(api.functions)) {
    const std::string type = group_class(group[0].group);
    files.add("orrery." + type, "",
              [&](CodeText& code) { write_java_group(code, type, group, false); });
  }
  files.add("orrery.Commands", "Every command that needs no session. Each gives its reply.",
            [&](CodeText& code) { write_java_group(code, "Commands", api.commands, true); });
  return std::move(files).take();
}

}  // namespace orrery::detail
