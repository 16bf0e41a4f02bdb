#include <bench/bench.hpp>
#include <bench/script_peers.hpp>
#include <orrery/base/core/assert.hpp>
#include <orrery/base/files/files.hpp>

#include <lua.hpp>
#include <quickjs/quickjs.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <memory>

namespace orrery::bench {

Timed bare_lua(const char* function) {
  const std::shared_ptr<lua_State> state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  luaL_openlibs(lua);
  luaL_loadfile(lua, ORRERY_BENCH_SCRIPTS "/lua/bare.lua");
  lua_pushstring(lua, ORRERY_BENCH_SCRIPTS "/lua");
  lua_pushinteger(lua, mover_count);
  lua_call(lua, 2, 1);
  return [state, lua, function] {
    lua_getfield(lua, -1, function);
    return time_seconds([&] { lua_call(lua, 0, 0); });
  };
}

Timed bare_javascript() {
  const std::shared_ptr<JSRuntime> runtime(JS_NewRuntime(), JS_FreeRuntime);
  const std::shared_ptr<JSContext> context(JS_NewContext(runtime.get()),
                                           [runtime](JSContext* own) { JS_FreeContext(own); });
  const auto run = [context](const std::string& code) {
    const JSValue result =
        JS_Eval(context.get(), code.c_str(), code.size(), "bare", JS_EVAL_FLAG_STRICT);
    ORRERY_ASSERT(JS_IsException(result) == 0, "the bare loop runs");
    JS_FreeValue(context.get(), result);
  };
  const std::string module = *read_file(ORRERY_BENCH_SCRIPTS "/js/movers.js");
  run(format_text(R"(const script = (definition) => definition, count = {};
      const columns = {{ count, "Transform.position": new Float32Array(3 * count),
                         "Mover.velocity": Float32Array.from({{ length: 3 * count }}, (_, i) => i * 0.001) }};
      const movers = {})",
                  mover_count, module.substr(module.find("script("))));
  return [run] { return time_seconds([&] { run("movers.system(1 / 60, columns)"); }); };
}

Timed bare_round_trip() {
  int ends[2];
  ORRERY_ASSERT(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0,
                "there is a socket to spare");
  const pid_t echo = ::fork();
  if (echo == 0) {
    ::close(ends[0]);
    for (char byte = 0; ::read(ends[1], &byte, 1) == 1 && ::write(ends[1], &byte, 1) == 1;) {
    }
    ::_exit(0);
  }
  ::close(ends[1]);
  const std::shared_ptr<const int> ours(new int(ends[0]), [echo](const int* end) {
    ::shutdown(*end, SHUT_RDWR);
    ::close(*end);
    ::waitpid(echo, nullptr, 0);
    delete end;
  });
  return [ours] {
    return time_seconds([&] {
      char byte = 0;
      ORRERY_ASSERT(::write(*ours, &byte, 1) == 1 && ::read(*ours, &byte, 1) == 1,
                    "the echo answers");
    });
  };
}

}  // namespace orrery::bench
