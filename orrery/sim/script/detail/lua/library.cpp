// The native functions that the engine's own Lua builds the scripts' library from.

#include <orrery/sim/script/detail/lua/bindings.hpp>

namespace orrery::detail::lua {
namespace {

Result<std::vector<Value>> named_arguments(lua_State* lua, const CatalogFunction& function) {
  ORRERY_TRY_ASSIGN(const Value given, read_value(lua, 1, "params"));
  if (!given.is_null() && shape_of(given) != Shape::map) {
    return wrong_argument(lua, 1, "a table of named arguments");
  }
  return in_parameter_order(function, given);
}

Result<std::vector<Value>> listed_arguments(lua_State* lua, const CatalogFunction& function) {
  const auto given = static_cast<std::size_t>(lua_gettop(lua));
  std::vector<Value> arguments(function.variadic ? given
                                                 : std::min(given, function.parameters.size()));
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    ORRERY_TRY_ASSIGN(arguments[i], read_value(lua, static_cast<int>(i) + 1,
                                               function.parameters[function.variadic ? 0 : i]));
  }
  return function.variadic ? std::vector{Value::array(std::move(arguments))} : std::move(arguments);
}

/// Its upvalue is one of the catalog's.
Result<int> call_function(lua_State* lua) {
  const auto& function =
      *static_cast<const CatalogFunction*>(lua_touserdata(lua, lua_upvalueindex(1)));
  ORRERY_TRY_ASSIGN(const std::vector<Value> arguments, function.named
                                                            ? named_arguments(lua, function)
                                                            : listed_arguments(lua, function));
  ORRERY_TRY_ASSIGN(const Value result, Vm::of(lua).port().ask(function, arguments));
  push_value(lua, result);
  return 1;
}

/// Takes a name, and a list of those that there are.
Result<int> suggest_name(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Value known, read_value(lua, 2, "names"));
  std::vector<std::string_view> names(known.items().size());
  std::ranges::transform(known.items(), names.begin(), &Value::as_string);
  push_text(lua, suggest(text_at(lua, 1), names));
  return 1;
}

/// Takes the file that imports and what it asks for. Returns that file's path and its function.
Result<int> compile_import(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  ORRERY_TRY_ASSIGN(const std::string_view name, text_argument(lua, 2));
  ORRERY_TRY_ASSIGN(std::string path, resolve_import(text_at(lua, 1), name));
  if (!path.ends_with(".lua") && !path.ends_with(".luau")) {
    path += vm.path().substr(vm.path().rfind('.'));
  }
  ORRERY_TRY_ASSIGN(const Value text, vm.port().ask("source.read", {path}));
  push_text(lua, path);
  return vm.compile(path, text.as_string()).transform([] { return 2; });
}

/// The line of the script's own file that is running, or 0.
Result<int> running_line(lua_State* lua) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    if (lua_getinfo(lua, "Sl", &frame) != 0 && frame.source[0] == '@' &&
        frame.source + 1 == Vm::of(lua).path()) {
      lua_pushinteger(lua, frame.currentline);
      return 1;
    }
  }
  lua_pushinteger(lua, 0);
  return 1;
}

template <double (*Function)(double)>
int unary(lua_State* lua) {
  lua_pushnumber(lua, Function(luaL_checknumber(lua, 1)));
  return 1;
}

template <double (*Function)(double, double)>
int binary(lua_State* lua) {
  lua_pushnumber(lua, Function(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
  return 1;
}

/// Makes a table from each function's name to the function.
void open_functions(lua_State* lua, const char* name, bool internal) {
  lua_newtable(lua);
  for (const CatalogFunction& function : Vm::of(lua).catalog().functions()) {
    if (function.internal == internal) {
      lua_pushlightuserdata(lua, const_cast<CatalogFunction*>(&function));
      lua_pushcclosure(lua, native<call_function>, 1);
      lua_setfield(lua, -2, function.name.c_str());
    }
  }
  lua_setglobal(lua, name);
}

}  // namespace

void push_functions(lua_State* lua, const luaL_Reg* functions) {
  lua_newtable(lua);
  luaL_setfuncs(lua, functions, 0);
}

void open_table(lua_State* lua, const char* name, const luaL_Reg* functions) {
  push_functions(lua, functions);
  lua_setglobal(lua, name);
}

void open_class(lua_State* lua, Class kind, const char* name, const luaL_Reg* operators) {
  lua_newtable(lua);
  lua_insert(lua, -2);
  luaL_setfuncs(lua, operators, 1);
  for (const char* key : {"__metatable", type_name_key}) {
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, key);
  }
  Vm::of(lua).keep_metatable(kind);
}

Result<int> push_answer(lua_State* lua, std::string_view function,
                        std::initializer_list<Value> arguments) {
  ORRERY_TRY_ASSIGN(const Value result, Vm::of(lua).port().ask(function, arguments));
  push_value(lua, result);
  return 1;
}

void open_library(lua_State* lua) {
  const luaL_Reg engine[] = {{"suggest", native<suggest_name>},
                             {"import", native<compile_import>},
                             {"line", native<running_line>},
                             {}};
  const luaL_Reg scalar[] = {{"sin", unary<math::sin>},   {"cos", unary<math::cos>},
                             {"tan", unary<math::tan>},   {"asin", unary<math::asin>},
                             {"acos", unary<math::acos>}, {"exp", unary<math::exp>},
                             {"log", unary<math::log>},   {"atan2", binary<math::atan2>},
                             {"pow", binary<math::pow>},  {}};
  open_table(lua, "engine", engine);
  open_table(lua, "scalar", scalar);
  open_functions(lua, "functions", false);
  open_functions(lua, "internal", true);
}

}  // namespace orrery::detail::lua
