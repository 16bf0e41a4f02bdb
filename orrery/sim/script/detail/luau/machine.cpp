#ifdef ORRERY_LUAU_DIALECT

#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/sim/script/detail/luau/machine.hpp>

#include <Luau/Bytecode.h>

namespace orrery::detail {
std::span<const EmbeddedFile> luau_files();
}

namespace orrery::detail::luau {
namespace {

int raw_metatable(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (lua_getmetatable(lua, 1) == 0) {
    lua_pushnil(lua);
  }
  return 1;
}

/// Gives the name and the value.
int upvalue_of(lua_State* lua) {
  const char* name = lua_getupvalue(lua, 1, luaL_checkinteger(lua, 2));
  if (name == nullptr) {
    return 0;
  }
  lua_pushstring(lua, name);
  lua_insert(lua, -2);
  return 2;
}

int facts_of_function(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  lua_Debug facts;
  ::lua_getinfo(lua, -lua_gettop(lua), "su", &facts);
  lua_newtable(lua);
  lua_pushstring(lua, facts.source);
  lua_setfield(lua, -2, "source");
  lua_pushinteger(lua, facts.linedefined);
  lua_setfield(lua, -2, "linedefined");
  lua_pushinteger(lua, facts.nupvals);
  lua_setfield(lua, -2, "nups");
  return 1;
}

/// Unlike table.freeze, it takes a table whose metatable is protected.
int make_read_only(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_setreadonly(lua, 1, 1);
  return 0;
}

void call_hook(lua_State* lua, int collector_state) {
  // The collector calls this too, where no error may be raised.
  if (const lua_Hook hook = lua_callbacks(lua)->debugstep; hook != nullptr && collector_state < 0) {
    lua_rawcheckstack(lua, 1);
    hook(lua, nullptr);
  }
}

}  // namespace

int bytecode_version() {
  return LBC_VERSION_TARGET;
}

std::unique_ptr<Interpreter> make_interpreter(const ApiCatalog& catalog, const RunLimits& limits) {
  return std::make_unique<Vm>(catalog, limits);
}

std::span<const EmbeddedFile> lua_files() {
  return luau_files();
}

void open_dialect(lua_State* lua) {
  luaL_requiref(lua, LUA_BITLIBNAME, luaopen_bit32, 1);
  luaL_requiref(lua, LUA_BUFFERLIBNAME, luaopen_buffer, 1);
  // What the engine's own files use of Lua 5.4's library. No script sees it.
  const luaL_Reg debug[] = {{"getmetatable", raw_metatable},
                            {"getupvalue", upvalue_of},
                            {"getinfo", facts_of_function},
                            {"make_read_only", make_read_only},
                            {}};
  open_table(lua, LUA_DBLIBNAME, debug);
}

// Luau allows `interrupt` to be set from any thread. It reads `debugstep` only while it is single
// stepping, which it never is here, so that holds the hook.
void lua_sethook(lua_State* lua, lua_Hook hook, int /*mask*/, int /*count*/) {
  lua_callbacks(lua)->debugstep = hook;
  lua_callbacks(lua)->interrupt = hook != nullptr ? call_hook : nullptr;
}

int luaL_ref(lua_State* lua, int /*registry*/) {
  const int reference = lua_ref(lua, -1);
  lua_pop(lua, 1);
  return reference;
}

void luaL_requiref(lua_State* lua, const char* /*name*/, lua_CFunction open, int /*global*/) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 0);
}

void luaL_setfuncs(lua_State* lua, const luaL_Reg* functions, int upvalues) {
  for (; functions->name != nullptr; ++functions) {
    for (int i = 0; i < upvalues; ++i) {
      lua_pushvalue(lua, -upvalues);
    }
    lua_pushcclosurek(lua, functions->func, functions->name, upvalues, nullptr);
    lua_setfield(lua, -upvalues - 2, functions->name);
  }
  lua_pop(lua, upvalues);
}

// Only Lua is debugged. A stop in that may still unwind through this.
void Vm::attach_debugger(ScriptDebugger* debugger) {
  debugger_ = debugger;
}

Failure Vm::answer_debugger() {
  return fail("breakpoint", "the debugger has stopped this");
}

}  // namespace orrery::detail::luau

#endif
