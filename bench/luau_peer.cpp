#include <bench/script_peers.hpp>

#ifdef ORRERY_WITH_LUAU

#include <bench/bench.hpp>
#include <orrery/base/core/assert.hpp>
#include <orrery/base/files/files.hpp>

#include <Luau/Compiler.h>
#include <VM/include/lualib.h>

#include <memory>

namespace orrery::bench {

Timed bare_luau() {
  const std::shared_ptr<lua_State> state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  luaL_openlibs(lua);
  luaL_sandbox(lua);
  for (const char* path :
       {ORRERY_BENCH_SCRIPTS "/luau/bare.luau", ORRERY_BENCH_SCRIPTS "/luau/movers.luau"}) {
    const std::string bytecode = Luau::compile(*read_file(path));
    ORRERY_ASSERT(luau_load(lua, path, bytecode.data(), bytecode.size(), 0) == 0,
                  "the bare loop compiles");
  }
  lua_call(lua, 0, 1);
  lua_pushinteger(lua, mover_count);
  lua_call(lua, 2, 1);
  return [state, lua] {
    lua_pushvalue(lua, -1);
    return time_seconds([&] { lua_call(lua, 0, 0); });
  };
}

}  // namespace orrery::bench

#else

orrery::bench::Timed orrery::bench::bare_luau() {
  return {};
}

#endif
