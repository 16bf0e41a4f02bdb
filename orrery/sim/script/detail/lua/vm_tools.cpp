// The ways into a virtual machine that tools use, and a game does not.

#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/world/assets/assets.hpp>

namespace orrery::detail::lua {

Result<Value> Vm::evaluate(Call& call, std::string_view code) {
  const StackGuard guard(lua_);
  push_helper("evaluate");
  ORRERY_TRY(push_snippet(call.path, code));
  call_ = &call;
  Result<Value> returned = run(1, LUA_MULTRET, call.path).and_then([&] -> Result<Value> {
    std::vector<Value> values;
    lua_checkstack(lua_, LUA_MINSTACK);
    for (int index = 1; index <= lua_gettop(lua_); ++index) {
      ORRERY_TRY_ASSIGN(values.emplace_back(), read_result(lua_, index, "the result"));
    }
    return Value::array(std::move(values));
  });
  call_ = nullptr;
  return returned;
}

Result<> Vm::check_syntax(std::string_view name, std::string_view code) {
  const StackGuard guard(lua_);
  return push_snippet(name, code);
}

Result<std::vector<Error>> Vm::misspelt_callbacks(std::string_view path, const TextAsset& text) {
  ORRERY_TRY_ASSIGN(const Module* module, load(path, text));
  const StackGuard guard(lua_);
  push_helper("misspelt_callbacks");
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, module->table);
  push_text(lua_, text.text);
  ORRERY_TRY(run(2, 1, path));
  ORRERY_TRY_ASSIGN(const Value found, read_value(lua_, -1, "names"));
  std::vector<Error> warnings;
  for (const Value& function : found.items()) {
    warnings.push_back(fail("unknown_callback", "'{}' is not a callback, and nothing calls it",
                            function["name"].as_string())
                           .hint(std::string(function["hint"].as_string()))
                           .at_line(std::max(static_cast<int>(function["line"].as_number()), 0))
                           .in_file(path)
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
  const std::string source = route_powers(code);
  const std::string chunk_name = format_text("@{}", name);
  const auto compile = [&](std::string_view text) {
    return luaL_loadbufferx(lua_, text.data(), text.size(), chunk_name.c_str(), "t");
  };
  if (compile("return " + source) == LUA_OK) {
    return {};
  }
  lua_pop(lua_, 1);
  looks_.store(0, std::memory_order_relaxed);
  const int status = compile(source);
  return status == LUA_OK
             ? Result<>()
             : fail(take_error(status, name))
                   .hint("Write a Lua expression, or statements that end in 'return VALUE'.");
}

}  // namespace orrery::detail::lua
