#include <orrery/sim/script/debugger.hpp>
#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/sim/script/snippet.hpp>

namespace orrery::detail::lua {
namespace {

constexpr const char* variables_key = "stopped variables";
constexpr std::size_t most_frames_shown = 20;
constexpr std::size_t most_entries_shown = 50;
constexpr std::size_t longest_text_shown = 500;

bool is_projects(const lua_Debug& frame) {
  return frame.source[0] == '@';
}

/// A value as JSON, for a person: unlike read_value, it refuses nothing, and cuts what is large.
Value picture_of(lua_State* lua, int index, int levels = 3);

Value picture_of_table(lua_State* lua, int index, int levels) {
  if (luaL_getmetafield(lua, index, "__contents") != LUA_TNIL) {
    index = lua_gettop(lua);
  }
  std::vector<std::pair<std::string, Value>> entries;
  std::vector<Value> items;
  const std::size_t length = lua_rawlen(lua, index);
  std::size_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    if (++count <= most_entries_shown) {
      const Value key = picture_of(lua, -2, 0);
      const Value item = picture_of(lua, -1, levels - 1);
      entries.emplace_back(key.is_string() ? key.as_string() : format_text("[{}]", key.describe()),
                           item);
      if (key == Value(items.size() + 1)) {
        items.push_back(item);
      }
    }
  }
  const std::string rest = format_text("{} more", count - entries.size());
  if (length > 0 && length == count && items.size() == entries.size()) {
    items.resize(items.size() + (count > entries.size() ? 1 : 0), rest);
    return Value::array(std::move(items));
  }
  std::ranges::sort(entries, {}, &std::pair<std::string, Value>::first);
  Value shown = Value::object();
  for (const auto& [key, item] : entries) {
    shown.set(key, item);
  }
  if (count > entries.size()) {
    shown.set("...", rest);
  }
  return shown;
}

Value picture_of(lua_State* lua, int index, int levels) {
  constexpr int slots_needed = 8;
  const int top = lua_gettop(lua);
  index = lua_absindex(lua, index);
  lua_checkstack(lua, slots_needed);
  Value shown = luaL_typename(lua, index);
  if (lua_istable(lua, index)) {
    shown = levels > 0 ? picture_of_table(lua, index, levels) : "{...}";
  } else if (text_at(lua, index).size() > longest_text_shown) {
    shown = format_text("a string of {} bytes", text_at(lua, index).size());
  } else if (!lua_isfunction(lua, index)) {
    const Result<Value> value = read_result(lua, index, "it");
    shown = value ? plain_value(*value) : value.error().message;
  }
  lua_settop(lua, top);
  return shown;
}

/// Calls `take` with each variable's value at the top of the stack: those that the function has
/// from outside, and then its own, the oldest first.
void each_variable(lua_State* lua, lua_Debug& frame,
                   FunctionRef<void(const char* name, bool is_local)> take) {
  lua_getinfo(lua, "f", &frame);
  for (int i = 1; const char* name = lua_getupvalue(lua, -1, i); ++i) {
    take(name, false);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  for (int i = 1; const char* name = lua_getlocal(lua, &frame, i); ++i) {
    if (name[0] != '(') {
      take(name, true);
    }
    lua_pop(lua, 1);
  }
}

Value frame_value(lua_State* lua, lua_Debug& frame) {
  Value locals = Value::object();
  Value outer = Value::object();
  each_variable(lua, frame, [&](std::string_view name, bool is_local) {
    if (name != "_ENV") {
      (is_local ? locals : outer).set(name, picture_of(lua, -1));
    }
  });
  return Value::object({{"file", frame.source + 1},
                        {"line", frame.currentline},
                        {"function", frame.name != nullptr ? Value(frame.name) : Value()},
                        {"locals", locals},
                        {"upvalues", outer}});
}

/// A variable that is nil must still hide another, so each is kept in a list of one.
void keep_variables(lua_State* lua, lua_Debug& frame) {
  lua_newtable(lua);
  const int variables = lua_gettop(lua);
  each_variable(lua, frame, [&](const char* name, bool /*is_local*/) {
    lua_createtable(lua, 1, 0);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, 1);
    lua_setfield(lua, variables, name);
  });
  lua_setfield(lua, LUA_REGISTRYINDEX, variables_key);
}

Result<int> note_stop(lua_State* lua) {
  ScriptDebugger& debugger = *Vm::of(lua).debugger();
  Value frames = Value::array();
  lua_Debug frame;
  for (int level = 0;
       frames.items().size() < most_frames_shown && lua_getstack(lua, level, &frame) != 0;
       ++level) {
    if (lua_getinfo(lua, "Sln", &frame) == 0 || !is_projects(frame)) {
      continue;
    }
    if (debugger.question && debugger.question->frame == frames.items().size()) {
      keep_variables(lua, frame);
    }
    frames.push(frame_value(lua, frame));
  }
  debugger.note_frames(std::move(frames));
  return 0;
}

int call_depth(lua_State* lua) {
  int depth = 0;
  for (lua_Debug frame; lua_getstack(lua, depth, &frame) != 0;) {
    ++depth;
  }
  return depth;
}

// It raises on every line after the stop too, so a pcall in the script cannot outlast it.
void on_line(lua_State* lua, lua_Debug* frame) {
  Vm& vm = Vm::of(lua);
  ScriptDebugger& debugger = *vm.debugger();
  if (!debugger.halted() && lua_getinfo(lua, "S", frame) != 0 && is_projects(*frame) &&
      debugger.stops_at(frame->source + 1, frame->currentline, call_depth(lua))) {
    vm.run_native<note_stop>();
  }
  if (debugger.halted()) {
    lua_pushliteral(lua, "the debugger has stopped this");
    lua_error(lua);
  }
}

}  // namespace

void Vm::attach_debugger(ScriptDebugger* debugger) {
  debugger_ = debugger;
  if (debugger != nullptr) {
    lua_sethook(lua_, on_line, LUA_MASKLINE, 0);
  }
}

Failure Vm::answer_debugger() {
  // They are not there if another machine made the stop, inside a call that this one made.
  lua_getfield(lua_, LUA_REGISTRYINDEX, variables_key);
  lua_pushnil(lua_);
  lua_setfield(lua_, LUA_REGISTRYINDEX, variables_key);
  if (debugger_->question && !lua_isnil(lua_, -1)) {
    const int variables = lua_gettop(lua_);
    push_helper("evaluate_among");
    lua_pushvalue(lua_, variables);
    path_ = "expression";
    debugger_->question->answer = push_snippet(path_, debugger_->question->expression)
                                      .and_then([&] { return run(2, 1); })
                                      .transform([&] { return picture_of(lua_, -1, 6); });
  }
  return fail("breakpoint", "the debugger has stopped this").hint("debug.state says where.");
}

}  // namespace orrery::detail::lua
