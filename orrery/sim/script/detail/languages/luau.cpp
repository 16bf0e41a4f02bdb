// Luau's adapter. Its bindings are only types, for luau-lsp, so a build without Luau writes them
// too.

#include <orrery/base/core/assert.hpp>
#include <orrery/sim/script/detail/languages/builds.hpp>
#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/luau/machine.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view luau_keywords =
    "and break do else elseif end false for function if in local nil not or repeat return then "
    "true until while";

std::string luau_type_name(const std::string& name) {
  return unreserved(name, "Columns Components Entity Event Self");
}

/// A field's name, in brackets if it is a keyword.
std::string luau_key(const std::string& name) {
  return unreserved(name, luau_keywords) == name ? name : format_text("[\"{}\"]", name);
}

/// What a script gives may be looser than what it gets.
std::string luau_plain_type(const ApiType& type, bool given) {
  using enum ApiType::Kind;
  switch (type.kind) {
    case nothing:
      return "()";
    case boolean:
      return "boolean";
    case int32:
    case uint32:
    case int64:
    case float32:
    case float64:
      return "number";
    case uint64:
      return "(number | int64)";
    case asset:
      return given ? "(asset | string)" : "asset";
    case entity:
      return "Entity";
    case enumeration:
    case record:
      return luau_type_name(type.name);
    case list:
      return format_text("{{ {} }}", luau_plain_type(*type.element, given));
    case map:
      return "{ [string]: any }";
    default:
      return ApiType{type.kind}.text();
  }
}

std::string luau_type(const ApiType& type, bool given) {
  return luau_plain_type(type, given) + (type.optional ? "?" : "");
}

void write_luau_record(CodeText& code, const ApiRecord& record, bool is_event = false) {
  code.line("--- {}\nexport type {} = {{", comment_text(record.doc), luau_type_name(record.name));
  if (is_event) {
    code.line("  type: \"{}\",", record.name);
  }
  for (const ApiMember& field : record.members) {
    code.line("  --- {}\n  {}: {},", comment_text(field.doc), luau_key(field.name),
              luau_type(field.type, false));
  }
  code.line("}}\n");
}

std::string luau_parameters(const ApiFunction& function) {
  if (function.group == "log") {
    return "...any";
  }
  if (function.variadic) {
    return "..." + luau_type(*function.parameters[0].type.element, true);
  }
  const std::string listed = join_members(function.parameters, [&](const ApiMember& member) {
    return format_text(
        "{}: {}", function.named ? luau_key(member.name) : unreserved(member.name, luau_keywords),
        luau_type(member.type, true));
  });
  return function.named ? format_text("params: {{ {} }}", listed) : listed;
}

void write_luau_types(CodeText& code, const Api& api) {
  for (const ApiEnumeration& enumeration : api.enumerations) {
    code.line("--- {}\nexport type {} =", comment_text(enumeration.doc),
              luau_type_name(enumeration.name));
    for (const std::string& value : enumeration.values) {
      code.line("  | \"{}\"", value);
    }
    code.blank();
  }
  for (const ApiRecord& record : api.records) {
    write_luau_record(code, record);
  }
  for (const ApiRecord& component : api.components) {
    write_luau_record(code, component);
  }
  for (const ApiRecord& event : api.events) {
    write_luau_record(code, event, true);
  }
  code.line("export type Event =");
  for (const ApiRecord& event : api.events) {
    code.line("  | {}", luau_type_name(event.name));
  }
  code.line("\ndeclare extern type Components with");
  for (const ApiRecord& component : api.components) {
    code.line("  --- {}\n  {}: {}", comment_text(component.doc), component.name,
              luau_type_name(component.name));
  }
  code.line("end\n");
}

/// One file, since its two parts name each other's types.
std::vector<TextFile> luau_bindings(const Api& api) {
  CodeText code;
  code.line("-- {}\n", generated_notice);
  write_luau_types(code, api);
  code.line("{}", sdk_file("luau/core.d.luau"));
  for (const auto group : by_group(api.functions)) {
    code.line("declare {}: {{", group[0].group);
    for (const ApiFunction& function : group) {
      code.line("  --- {}\n  {}: ({}) -> {},", comment_text(function.doc), luau_key(function.verb),
                luau_parameters(function), luau_type(function.result, false));
    }
    code.line("}}\n");
  }
  return {{"orrery.d.luau", std::move(code).take()}};
}

std::vector<TextFile> luau_editor_files(std::string_view sdk) {
  return {{".vscode/settings.json", format_text(R"({{
  "luau-lsp.platform.type": "standard",
  "luau-lsp.types.definitionFiles": {{"@orrery": "{}/orrery.d.luau"}}
}}
)",
                                                sdk)}};
}

#ifdef ORRERY_WITH_LUAU

Result<Toolchain> probe_luau(const Tools& /*tools*/) {
  return Toolchain{format_text("bytecode {}", luau::bytecode_version())};
}

constexpr auto make_luau = luau::make_interpreter;

#else

Result<Toolchain> probe_luau(const Tools& /*tools*/) {
  return fail("missing_toolchain", "this engine was built without Luau");
}

std::unique_ptr<Interpreter> make_luau(const ApiCatalog& /*catalog*/, const RunLimits& /*limits*/) {
  ORRERY_ASSERT(false, "no script is loaded once its language's probe has failed");
  return nullptr;
}

#endif

}  // namespace

Language luau_language() {
  return {.name = "luau",
          .title = "Luau",
          .extensions = {".luau"},
          .install_hint =
              "Build a copy of Luau, and then the engine with ORRERY_LUAU_DIR set to its folder. "
              "docs/languages/luau.md has the commands.",
          .starter = R"(--!strict
-- What is in `state` shows in the inspector, and is saved, forked and rewound with the world.
local NAME = { state = { age = 0 } }
type This = Self<typeof(NAME.state)>

-- Before its first tick.
function NAME.on_create(self: This)
end

-- On every tick.
function NAME.fixed_update(self: This, dt: number)
  self.state.age += dt
end

return NAME
)",
          .probe = probe_luau,
          .bindings = luau_bindings,
          .editor_files = luau_editor_files,
          .make_interpreter = make_luau};
}

}  // namespace orrery::detail
