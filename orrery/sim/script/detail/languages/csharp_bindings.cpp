// The schema in C#. A project chooses the names of components and enumerations, so components have
// a suffix, enumerations and records have a namespace, and all that they name is qualified.

#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/managed.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view csharp_keywords =
    "abstract as base bool break byte case catch char checked class const continue decimal default "
    "delegate do double else enum event explicit extern false finally fixed float for foreach goto "
    "if implicit in int interface internal is lock long namespace new null object operator out "
    "override params private protected public readonly ref return sbyte sealed short sizeof "
    "stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe "
    "ushort using virtual void volatile while";
constexpr std::string_view csharp_object_members =
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";
constexpr std::string_view csharp_entity_members =
    "Add Alive Bridge Children Despawn Entity GetField Has IsNone Name None Parent Remove SetField "
    "Teleport WorldPosition";
constexpr std::string_view csharp_record_members =
    "Clone EqualityContract GetField Given OfFields OfType PrintMembers SetField";

NameScope csharp_members(std::string_view type, std::string_view more = "") {
  return NameScope(format_text("{} {} {}", csharp_object_members, type, more));
}

std::string csharp_type(const ApiType& type);

std::string csharp_bare_type(const ApiType& type) {
  using enum ApiType::Kind;
  switch (type.kind) {
    case nothing:
      return "void";
    case any:
      return "object";
    case int32:
      return "int";
    case uint32:
      return "uint";
    case int64:
      return "long";
    case uint64:
      return "ulong";
    case bytes:
      return "byte[]";
    case boolean:
    case float32:
    case float64:
    case string:
      return ApiType{type.kind}.text();
    case map:
      return "global::Orrery.Table";
    case list:
      return format_text("global::System.Collections.Generic.IReadOnlyList<{}>",
                         csharp_type(*type.element));
    case enumeration:
    case record:
      return "global::Orrery.Types." + type.name;
    default:
      return "global::Orrery." + pascal_case(ApiType{type.kind}.text());
  }
}

/// Of a field or a result, where Entity.None stands for a null entity.
std::string csharp_type(const ApiType& type) {
  const bool nullable =
      type.kind == ApiType::Kind::any || (type.optional && type.kind != ApiType::Kind::entity);
  return csharp_bare_type(type) + (nullable ? "?" : "");
}

constexpr auto csharp_parameter_name = [](const ApiMember& parameter) {
  const std::string name = unreserved(camel_case(parameter.name), "");
  return unreserved(name, csharp_keywords) == name ? name : "@" + name;
};

constexpr auto csharp_parameter = [](const ApiMember& parameter) {
  // The engine rounds it, so that a caller needs no suffix or cast.
  const ApiType type = parameter.type.kind == ApiType::Kind::float32
                           ? ApiType{ApiType::Kind::float64}
                           : parameter.type;
  return parameter.type.optional
             ? format_text("{}? {} = null", csharp_bare_type(type),
                           csharp_parameter_name(parameter))
             : format_text("{} {}", csharp_type(type), csharp_parameter_name(parameter));
};

CodeText start_csharp_file(std::string_view space) {
  CodeText code;
  code.line("// {}\n\nnamespace {};", generated_notice, space);
  return code;
}

void write_csharp_doc(CodeText& code, std::string_view indent, std::string_view doc) {
  code.blank();
  if (!doc.empty()) {
    code.line("{}/// <summary>{}</summary>", indent, markup_text(doc));
  }
}

void write_csharp_component(CodeText& code, const ApiRecord& component) {
  const std::string type = component.name + "Component";
  write_csharp_doc(code, "", component.doc);
  code.line(R"(public sealed class {0} : IComponent<{0}>
{{
    private readonly Entity entity;

    internal {0}(Entity entity) => this.entity = entity;

    static string IComponent<{0}>.Name => "{1}";

    static {0} IComponent<{0}>.Of(Entity entity) => new(entity);)",
            type, component.name);
  NameScope names = csharp_members(type);
  for (const ApiMember& field : component.members) {
    const std::string kind = csharp_type(field.type);
    write_csharp_doc(code, "    ", field.doc);
    code.line("    public {} {}\n    {{", kind, names.claim(pascal_case(field.name)));
    code.line("        get => entity.GetField<{}>(\"{}.{}\");", kind, component.name, field.name);
    if (!component.read_only) {
      code.line("        set => entity.SetField(\"{}.{}\", value);", component.name, field.name);
    }
    code.line("    }}");
  }
  code.line("}}");
}

std::string csharp_components(const Api& api) {
  CodeText code = start_csharp_file("Orrery");
  code.line("\npublic readonly partial struct Entity\n{{");
  NameScope names = csharp_members(csharp_entity_members);
  for (const ApiRecord& component : api.components) {
    write_csharp_doc(code, "    ", component.doc);
    code.line("    public {}Component {} => new(this);", component.name,
              names.claim(component.name));
  }
  code.line("}}");
  for (const ApiRecord& component : api.components) {
    write_csharp_component(code, component);
  }
  return std::move(code).take();
}

void write_csharp_record(CodeText& code, const ApiRecord& record, const std::string& type,
                         std::string_view base) {
  write_csharp_doc(code, "", record.doc);
  code.line("public sealed record {} : global::Orrery.{}\n{{", type, base);
  NameScope names = csharp_members(type, csharp_record_members);
  for (const ApiMember& field : record.members) {
    write_csharp_doc(code, "    ", field.doc);
    code.line(
        R"(    public {0} {1} {{ get => GetField<{0}>("{2}"); init => SetField("{2}", value); }})",
        csharp_type(field.type), names.claim(pascal_case(field.name)), field.name);
  }
  code.line("}}");
}

std::string csharp_events(const Api& api) {
  CodeText code = start_csharp_file("Orrery");
  code.line("\npublic abstract partial record Event\n{{");
  code.line("    private static Event OfType(string type) => type switch\n    {{");
  for (const ApiRecord& event : api.events) {
    code.line("        \"{0}\" => new {0}Event(),", event.name);
  }
  code.line("        _ => throw new global::System.ArgumentException(type),\n    }};\n}}");
  for (const ApiRecord& event : api.events) {
    write_csharp_record(code, event, event.name + "Event", "Event");
  }
  return std::move(code).take();
}

std::string csharp_types(const Api& api) {
  CodeText code = start_csharp_file("Orrery.Types");
  for (const ApiEnumeration& enumeration : api.enumerations) {
    write_csharp_doc(code, "", enumeration.doc);
    code.line("public enum {}\n{{", enumeration.name);
    NameScope names("");
    for (const std::string& value : enumeration.values) {
      code.line("    [global::Orrery.KeyAttribute(\"{}\")] {},", value,
                names.claim(pascal_case(value)));
    }
    code.line("}}");
  }
  for (const ApiRecord& record : api.records) {
    write_csharp_record(code, record, record.name, "Fields");
  }
  return std::move(code).take();
}

void write_csharp_signature(CodeText& code, const ApiFunction& function, std::string_view name) {
  write_csharp_doc(code, "    ", function.doc);
  for (const ApiMember& parameter : function.parameters) {
    if (!parameter.doc.empty()) {
      code.line("    /// <param name=\"{}\">{}</param>", camel_case(parameter.name),
                markup_text(parameter.doc));
    }
  }
  code.line("    public static {} {}({}{}) =>", csharp_type(function.result), name,
            function.variadic ? "params " : "",
            join_members(function.parameters, csharp_parameter));
}

std::string csharp_functions(const Api& api) {
  CodeText code = start_csharp_file("Orrery");
  for (const auto group : by_group(api.functions)) {
    const std::string type = group_class(group[0].group);
    code.line("\npublic static class {}\n{{", type);
    NameScope names = csharp_members(type, "Bridge");
    for (const ApiFunction& function : group) {
      write_csharp_signature(code, function, names.claim(pascal_case(function.verb)));
      code.line("        Bridge.Ask{}(\"{}\", [{}]);",
                function.result.kind == ApiType::Kind::nothing
                    ? ""
                    : format_text("<{}>", csharp_type(function.result)),
                function.name(), join_members(function.parameters, csharp_parameter_name));
    }
    code.line("}}");
  }
  return std::move(code).take();
}

std::string csharp_commands(const Api& api) {
  CodeText code = start_csharp_file("Orrery");
  write_csharp_doc(code, "", "Every command that needs no session. Each gives its reply.");
  code.line("public static class Commands\n{{");
  NameScope names = csharp_members("Commands", "Bridge");
  for (const ApiFunction& command : api.commands) {
    write_csharp_signature(code, command, names.claim(pascal_case(command.name())));
    code.line("        Bridge.Command(\"{}\", new() {{ {} }});", command.name(),
              join_members(command.parameters, [](const ApiMember& parameter) {
                return format_text("[\"{}\"] = {}", parameter.name,
                                   csharp_parameter_name(parameter));
              }));
  }
  code.line("}}");
  return std::move(code).take();
}

}  // namespace

std::vector<TextFile> csharp_bindings(const Api& api) {
  return {{"Generated/Components.cs", csharp_components(api)},
          {"Generated/Events.cs", csharp_events(api)},
          {"Generated/Types.cs", csharp_types(api)},
          {"Generated/Functions.cs", csharp_functions(api)},
          {"Generated/Commands.cs", csharp_commands(api)}};
}

}  // namespace orrery::detail
