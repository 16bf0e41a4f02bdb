// From what Lua raises to an Error with a place, a stack and a hint.

#include <orrery/sim/script/detail/lua/bindings.hpp>

namespace orrery::detail::lua {

int Vm::push_error(const Error& error) {
  raised_ = error;
  push_text(lua_, raised_.located_message());
  return -1;
}

/// Runs before the stack unwinds. It notes the lines that are in the project's files.
int Vm::locate_error(lua_State* lua) {
  constexpr int most_levels = 40;
  Error& located = of(lua).located_ = {};
  lua_Debug frame;
  for (int level = 0; level < most_levels && lua_getstack(lua, level, &frame) != 0; ++level) {
    if (lua_getinfo(lua, "Sln", &frame) != 0 && frame.source[0] == '@') {
      add_frame(located, frame.source + 1, frame.currentline,
                frame.name != nullptr ? frame.name : "");
    }
  }
  return 1;
}

Error Vm::take_error(int status, std::string_view path) {
  Error error = std::exchange(located_, {});
  const Error raised = std::exchange(raised_, {});
  const std::string raised_text = raised.located_message();
  error.code = "script_error";
  error.file = error.file.empty() ? path : error.file;
  std::string_view message = lua_type(lua_, -1) == LUA_TSTRING
                                 ? text_at(lua_, -1)
                                 : "the script raised an error that is not a string";
  // The syntax of a file that was imported.
  if (message == raised_text && raised.code == "script_error" && raised.line > 0) {
    Error inner{raised.code, raised.message, raised.hint};
    add_frame(inner, raised.file, raised.line, "");
    inner.stack += error.stack;
    return inner;
  }
  // Lua starts a message with "file:line: ", where it has cut a long path short.
  const std::size_t end = message.find(": ");
  const std::size_t colon = end != std::string_view::npos && end > 0 ? message.rfind(':', end - 1)
                                                                     : std::string_view::npos;
  if (colon != std::string_view::npos && message != raised_text) {
    if (const auto line = parse_unsigned(message.substr(colon + 1, end - colon - 1))) {
      error.line =
          error.line == 0 && !message.starts_with("orrery:") ? static_cast<int>(*line) : error.line;
      message.remove_prefix(end + 2);
    }
  }
  // Errors from the engine's own Lua have their hint on a second line.
  const std::size_t hint = message.find("\nhint: ");
  error.message = message.substr(0, hint);
  error.hint = hint != std::string_view::npos ? message.substr(hint + 7) : general_script_hint;
  if (status == LUA_ERRMEM) {
    blame_memory(error, limits().memory);
    lua_gc(lua_, LUA_GCCOLLECT, 0);
  } else if (overdue()) {
    blame_time(error, limits().callback_time);
  } else if (message == raised_text && !raised.hint.empty()) {
    error.hint = raised.hint;
  } else if (message == "attempt to modify a readonly table") {
    error.hint =
        "Keep what changes in self.state, change it in fixed_update, and declare temporaries "
        "local.";
  }
  restart_clock();
  return error;
}

}  // namespace orrery::detail::lua
