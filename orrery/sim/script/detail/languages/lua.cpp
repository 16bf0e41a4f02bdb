// Lua's adapter. Its library is made from the catalog as a machine starts, so its bindings are only
// annotations, for the Lua language server.

#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/language.hpp>
#include <orrery/sim/script/detail/lua/vm.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view lua_keywords =
    "and break do else elseif end false for function goto if in local nil not or repeat return "
    "then "
    "true until while";

std::string lua_type_of(const ApiType& type) {
  using enum ApiType::Kind;
  switch (type.kind) {
    case boolean:
      return "boolean";
    case int32:
    case uint32:
    case int64:
      return "integer";
    case uint64:
      return "(integer|uint64)";
    case float32:
    case float64:
      return "number";
    case asset:
      return "(asset|string)";
    case entity:
      return "Entity";
    case list:
      return lua_type_of(*type.element) + "[]";
    case map:
      return "table<string, any>";
    default:
      return ApiType{type.kind, false, type.name}.text();
  }
}

std::string lua_table_type(std::span<const ApiMember> members) {
  return format_text("{{ {} }}", join_members(members, [](const ApiMember& member) {
                       return format_text("{}{}: {}", member.name, member.type.optional ? "?" : "",
                                          lua_type_of(member.type));
                     }));
}

void write_lua_class(CodeText& code, const ApiRecord& record, bool is_event = false) {
  code.line("--- {}\n---@class {}", comment_text(record.doc), record.name);
  if (is_event) {
    code.line("---@field type \"{}\"", record.name);
  }
  for (const ApiMember& field : record.members) {
    code.line("---@field {}{} {} {}", field.name, field.type.optional ? "?" : "",
              lua_type_of(field.type), comment_text(field.doc));
  }
  code.blank();
}

void write_lua_function(CodeText& code, const ApiFunction& function, const Api& api) {
  const auto name_of = [](const ApiMember& member) {
    return unreserved(member.name, lua_keywords);
  };
  const bool takes_any = function.group == "log";
  code.line("--- {}", comment_text(function.doc));
  if (function.named) {
    code.line("---@param params {}", lua_table_type(function.parameters));
  } else if (function.variadic || takes_any) {
    code.line("---@param ... {}",
              takes_any ? "any" : lua_type_of(*function.parameters[0].type.element));
  } else {
    for (const ApiMember& parameter : function.parameters) {
      code.line("---@param {}{} {}", name_of(parameter), parameter.type.optional ? "?" : "",
                lua_type_of(parameter.type));
    }
  }
  if (function.result.kind != ApiType::Kind::nothing) {
    code.line("---@return {}{}", lua_type_of(function.result), function.result.optional ? "?" : "");
  }
  for (const ApiFunction& command :
       std::span(api.commands).first(function.name() == "world.call" ? api.commands.size() : 0)) {
    code.line("---@overload fun(command: \"{}\", params?: {}): table<string, any>", command.name(),
              lua_table_type(command.parameters));
  }
  code.line("function {}({}) end\n", function.name(),
            function.named                   ? "params"
            : function.variadic || takes_any ? "..."
                                             : join_members(function.parameters, name_of));
}

std::vector<TextFile> lua_bindings(const Api& api) {
  CodeText code;
  code.line("---@meta\n-- {}\n", generated_notice);
  for (const ApiEnumeration& enumeration : api.enumerations) {
    code.line("---@alias {}", enumeration.name);
    for (const std::string& value : enumeration.values) {
      code.line("---| \"{}\"", value);
    }
    code.blank();
  }
  for (const ApiRecord& record : api.records) {
    write_lua_class(code, record);
  }
  for (const ApiRecord& component : api.components) {
    write_lua_class(code, component);
  }
  for (const ApiRecord& event : api.events) {
    write_lua_class(code, event, true);
  }
  code.line("---@alias Event");
  for (const ApiRecord& event : api.events) {
    code.line("---| {}", event.name);
  }
  code.line("\n---@class Components");
  for (const ApiRecord& component : api.components) {
    code.line("---@field {0} {0} {1}", component.name, comment_text(component.doc));
  }
  for (const auto group : by_group(api.functions)) {
    code.line("\n{} = {{}}\n", group[0].group);
    for (const ApiFunction& function : group) {
      write_lua_function(code, function, api);
    }
  }
  return {{"api.lua", std::move(code).take()}};
}

}  // namespace

Language lua_language() {
  return {
      .name = "lua",
      .title = "Lua",
      .extensions = {".lua"},
      .starter =
          R"(-- What is in `state` shows in the inspector, and is saved, forked and rewound with the world.
---@class NAME: Script
local NAME = { state = { age = 0.0 } }

-- Before its first tick.
function NAME:on_create()
end

-- On every tick.
function NAME:fixed_update(dt)
  self.state.age = self.state.age + dt
end

return NAME
)",
      .probe = [](const Tools&) -> Result<Toolchain> {
        return Toolchain{LUA_VERSION_MAJOR "." LUA_VERSION_MINOR "." LUA_VERSION_RELEASE};
      },
      .bindings = lua_bindings,
      .editor_files = [](std::string_view sdk) -> std::vector<TextFile> {
        return {{".luarc.json", format_text("{{\n  \"runtime.version\": \"Lua 5.4\",\n"
                                            "  \"workspace.library\": [\"{}\"]\n}}\n",
                                            sdk)}};
      },
      .make_interpreter = [](const ApiCatalog& catalog, const RunLimits& limits)
          -> std::unique_ptr<Interpreter> { return std::make_unique<lua::Vm>(catalog, limits); }};
}

}  // namespace orrery::detail
