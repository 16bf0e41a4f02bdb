// The ways into a virtual machine that tools use, and a game does not.

#include <orrery/sim/script/detail/lua/bindings.hpp>

namespace orrery::detail::lua {

Result<Value> Vm::evaluate(Port& port, std::uint32_t world, Mode mode, std::string_view name,
                           std::string_view code) {
  const StackGuard guard(lua_);
  port_ = &port;
  path_ = name;
  enter_world(world);
  lua_pushcfunction(lua_, locate_error);
  push_helper("evaluate");
  ORRERY_TRY(push_snippet(name, code));
  mode_ = mode;
  Result<Value> returned = run(1, LUA_MULTRET).and_then([&] -> Result<Value> {
    std::vector<Value> values;
    lua_checkstack(lua_, LUA_MINSTACK);
    for (int index = 2; index <= lua_gettop(lua_); ++index) {
      ORRERY_TRY_ASSIGN(values.emplace_back(), read_result(lua_, index, "the result"));
    }
    return Value::array(std::move(values));
  });
  mode_ = Mode::script;
  return returned;
}

Result<> Vm::check_syntax(std::string_view name, std::string_view code) {
  const StackGuard guard(lua_);
  return push_snippet(name, code);
}

Result<std::vector<Error>> Vm::misspelt_callbacks(const CodeName& code, std::string_view text) {
  const StackGuard guard(lua_);
  path_ = code.path;
  lua_pushcfunction(lua_, locate_error);
  push_helper("misspelt_callbacks");
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, modules_.at(code.serial).methods);
  push_text(lua_, text);
  ORRERY_TRY(run(2, 1));
  ORRERY_TRY_ASSIGN(const Value found, read_value(lua_, -1, "names"));
  std::vector<Error> warnings;
  for (const Value& function : found.items()) {
    warnings.push_back(fail("unknown_callback", "'{}' is not a callback, and nothing calls it",
                            function["name"].as_string())
                           .hint(std::string(function["hint"].as_string()))
                           .at_line(std::max(static_cast<int>(function["line"].as_number()), 0))
                           .in_file(code.path)
                           .error());
  }
  return warnings;
}

void Vm::note_keys_of_top(std::string_view label) {
  if (lua_istable(lua_, -1)) {
    push_helper("note_keys");
    lua_pushvalue(lua_, -2);
    push_text(lua_, label);
    lua_pcall(lua_, 2, 1, 0);
    lua_pop(lua_, 1);
  }
}

/// As an expression if it is one, and else as statements.
Result<> Vm::push_snippet(std::string_view name, std::string_view code) {
  if (compile(name, format_text("return {}", code))) {
    return {};
  }
  lua_pop(lua_, 1);
  const Result<> compiled = compile(name, code);
  return compiled ? compiled
                  : fail(compiled.error())
                        .hint("Write a Lua expression, or statements that end in 'return VALUE'.");
}

}  // namespace orrery::detail::lua
