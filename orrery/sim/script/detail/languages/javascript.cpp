// JavaScript's adapter. Its library is made from the catalog as a machine starts, so its bindings
// are only declarations, for TypeScript's language server.

#include <orrery/sim/script/detail/js/realm.hpp>
#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/language.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view js_keywords = "case class default delete function in new this var with";

/// The schema's types are in a namespace, so that a project may give a component any name.
std::string typescript_type(const ApiType& type) {
  using enum ApiType::Kind;
  const auto plain = [&] -> std::string {
    switch (type.kind) {
      case nothing:
        return "void";
      case boolean:
        return "boolean";
      case int32:
      case uint32:
      case int64:
      case float32:
      case float64:
        return "number";
      case uint64:
        return "(number | bigint)";
      case bytes:
        return "globalThis.Uint8Array";
      case list:
        return typescript_type(*type.element) + "[]";
      case map:
        return "{ [key: string]: any }";
      case any:
      case string:
        return ApiType{type.kind}.text();
      case enumeration:
      case record:
        return "Schema." + type.name;
      default:
        return "globalThis." + pascal_case(ApiType{type.kind}.text());
    }
  };
  return type.optional && type.kind != any ? format_text("({} | null)", plain()) : plain();
}

std::string typescript_parameter(const ApiMember& member, bool in_object) {
  return format_text("{}{}: {}", in_object ? member.name : unreserved(member.name, js_keywords),
                     member.type.optional ? "?" : "", typescript_type(member.type));
}

std::string typescript_object(std::span<const ApiMember> members) {
  return format_text("{{ {} }}", join_members(members, [](const ApiMember& one) {
                       return typescript_parameter(one, true);
                     }));
}

void write_interface(CodeText& code, const ApiRecord& record, bool is_event = false) {
  code.line("  /** {} */\n  interface {} {{", comment_text(record.doc), record.name);
  if (is_event) {
    code.line("    type: \"{}\";", record.name);
  }
  for (const ApiMember& field : record.members) {
    code.line("    /** {} */\n    {}{}: {};", comment_text(field.doc),
              record.read_only ? "readonly " : "", field.name, typescript_type(field.type));
  }
  code.line("  }}");
}

void write_js_function(CodeText& code, const ApiFunction& function) {
  const std::string parameters =
      function.named            ? "params: " + typescript_object(function.parameters)
      : function.group == "log" ? "...values: unknown[]"
      : function.variadic       ? "..." + typescript_parameter(function.parameters[0], false)
                                : join_members(function.parameters, [](const ApiMember& one) {
                              return typescript_parameter(one, false);
                                  });
  code.line("  /** {} */\n  {}({}): {};", comment_text(function.doc), function.verb, parameters,
            typescript_type(function.result));
}

void write_js_types(CodeText& code, const Api& api) {
  code.line("declare namespace Schema {{");
  for (const ApiEnumeration& enumeration : api.enumerations) {
    code.line("  type {} =", enumeration.name);
    for (const std::string& value : enumeration.values) {
      code.line("    | \"{}\"", value);
    }
  }
  for (const auto* records : {&api.records, &api.components, &api.events}) {
    for (const ApiRecord& record : *records) {
      write_interface(code, record, records == &api.events);
    }
  }
  code.line("}}\n\ntype GameEvent =");
  for (const ApiRecord& event : api.events) {
    code.line("  | Schema.{}", event.name);
  }
  code.line("\ninterface Entity {{");
  for (const ApiRecord& component : api.components) {
    code.line(
        "  /** {0} */\n  get {1}(): Schema.{1};\n  set {1}(fields: Partial<Schema.{1}> | null);",
        comment_text(component.doc), component.name);
  }
  code.line("}}");
}

std::vector<TextFile> javascript_bindings(const Api& api) {
  CodeText code;
  code.line("// {}\n", generated_notice);
  write_js_types(code, api);
  for (const auto group : by_group(api.functions)) {
    code.line("\ndeclare const {}: {{", group[0].group);
    for (const ApiFunction& function : group) {
      if (function.name() != "world.call") {
        write_js_function(code, function);
        continue;
      }
      for (const ApiFunction& command : api.commands) {
        code.line("  /** {} */\n  call(command: \"{}\", params?: {}): {};",
                  comment_text(command.doc), command.name(), typescript_object(command.parameters),
                  typescript_type(command.result));
      }
    }
    code.line("}};");
  }
  return {{"api.d.ts", std::move(code).take()}};
}

std::vector<TextFile> javascript_editor_files(std::string_view sdk) {
  return {{"jsconfig.json", format_text(R"({{
  "compilerOptions": {{"target": "es2023", "module": "es2022", "lib": ["es2023"], "types": []}},
  "include": ["scripts", "{}/*.d.ts"]
}}
)",
                                        sdk)}};
}

}  // namespace

Language javascript_language() {
  return {.name = "js",
          .title = "JavaScript",
          .extensions = {".js", ".mjs"},
          .starter = R"(export default script({
  // It shows in the inspector, and is saved, forked and rewound with the world.
  state: { age: 0 },

  fixed_update(dt) {
    this.state.age += dt;
  },
});
)",
          .probe = [](const Tools&) -> Result<Toolchain> {
            return Toolchain{"QuickJS " ORRERY_QUICKJS_VERSION};
          },
          .bindings = javascript_bindings,
          .editor_files = javascript_editor_files,
          .make_interpreter = js::make_interpreter};
}

}  // namespace orrery::detail
