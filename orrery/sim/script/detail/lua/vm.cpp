#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/embedded.hpp>
#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/world/assets/assets.hpp>

#include <cstdlib>

namespace orrery::detail {
std::span<const EmbeddedFile> lua_files();
}

namespace orrery::detail::lua {
namespace {

/// It fires on every instruction from then on, so a pcall in the script cannot outlast it.
void interrupt(lua_State* lua, lua_Debug* /*where*/) {
  lua_pushliteral(lua, "this ran for too long, and was stopped");
  lua_error(lua);
}

void push_arguments(lua_State* lua, const Argument& argument) {
  if (const auto* value = std::get_if<Value>(&argument)) {
    push_value(lua, *value);
    return;
  }
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const Event& event : std::get<std::span<const Event>>(argument)) {
    push_object(lua, *event.type, event.data);
    push_text(lua, event.type->name);
    lua_setfield(lua, -2, "type");
    lua_rawseti(lua, -2, ++count);
  }
}

Result<Value> read_state(lua_State* lua, int index, std::string_view path) {
  Result<Value> state = lua_isnil(lua, index) ? Value::object() : read_value(lua, index, "state");
  if (state && (!state->is_object() || state->find("$map") != nullptr)) {
    state = fail("script_error", "state must be a table whose keys are names")
                .hint("Write it like state = { count = 0 }.");
  }
  return state ? state : fail(state.error()).in_file(path);
}

}  // namespace

Vm::Vm(const ScriptLimits& limits) : limits_(limits), lua_(lua_newstate(allocate, this)) {
  *static_cast<Vm**>(lua_getextraspace(lua_)) = this;
  const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},        {LUA_TABLIBNAME, luaopen_table},
                                {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},
                                {LUA_UTF8LIBNAME, luaopen_utf8},  {LUA_DBLIBNAME, luaopen_debug}};
  for (const luaL_Reg& library : libraries) {
    luaL_requiref(lua_, library.name, library.func, 1);
  }
  open_vectors(lua_);
  open_entities(lua_);
  open_library(lua_);
  lua_settop(lua_, 0);
  // These files see the real globals. Scripts see only what sandbox.lua passes on.
  lua_newtable(lua_);
  for (const EmbeddedFile& file : lua_files()) {
    const bool loaded =
        luaL_loadbufferx(lua_, file.bytes.data(), file.bytes.size(), "=orrery", "t") == LUA_OK;
    lua_pushvalue(lua_, 1);
    ORRERY_ASSERT(loaded && lua_pcall(lua_, 1, 0, 0) == LUA_OK, "the engine's own Lua runs");
  }
  helpers_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
}

Vm::~Vm() {
  lua_close(lua_);
}

Result<Value> Vm::defaults(std::string_view path, const TextAsset& text) {
  return load(path, text).transform([](const Module* module) { return module->defaults; });
}

Result<Value> Vm::invoke(Call& call, const TextAsset& text, std::string_view method,
                         const Value& state, const Argument& argument) {
  ORRERY_TRY_ASSIGN(const Module* module, load(call.path, text));
  const StackGuard guard(lua_);
  constexpr int self = 1;
  lua_createtable(lua_, 0, 2);
  if (!push_method(*module, method)) {
    return state;
  }
  push_entity(lua_, call.entity);
  lua_setfield(lua_, self, "entity");
  push_value(lua_, state);
  if (call.overlay != nullptr) {
    freeze_top();
  }
  lua_setfield(lua_, self, "state");
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, module->self_metatable);
  lua_setmetatable(lua_, self);
  lua_pushvalue(lua_, self);
  push_arguments(lua_, argument);

  call_ = &call;
  running_ = module;
  const Result<> ran = run(2, 0, call.path);
  call_ = nullptr;
  ORRERY_TRY(ran);
  lua_pushliteral(lua_, "state");
  lua_rawget(lua_, self);
  return call.overlay != nullptr ? state : read_state(lua_, -1, call.path);
}

std::vector<std::string> Vm::hidden_state() {
  const StackGuard guard(lua_);
  push_helper("hidden_state");
  const Result<Value> names = run(0, 1, "").and_then([&] { return read_value(lua_, -1, "names"); });
  std::vector<std::string> found;
  for (const Value& name : names ? names->items() : std::span<const Value>()) {
    found.emplace_back(name.as_string());
  }
  return found;
}

void Vm::look_in() {
  // Time in the engine, such as waiting for a model to be cooked, does not count against a script.
  // Lua allows lua_sethook at any moment, from a signal handler or another thread.
  if (in_script_.load(std::memory_order_relaxed) && ++looks_ > looks_allowed) {
    lua_sethook(lua_, interrupt, LUA_MASKCOUNT, 1);
  }
}

Result<Call*> Vm::call() const {
  if (call_ == nullptr) {
    return fail("script_error", "the world cannot be reached while a script is being loaded")
        .hint("Move this into on_create.");
  }
  return call_;
}

Result<Call*> Vm::writable_call() const {
  if (call_ != nullptr && call_->overlay != nullptr) {
    return fail("script_error", "update cannot change the simulation")
        .hint("Move this into fixed_update.");
  }
  if (call_ != nullptr && call_->read_only_snippet) {
    return fail("script_error", "a condition cannot change the simulation")
        .hint("Only read the world here.");
  }
  return call();
}

bool Vm::has_method(std::string_view name) {
  const int top = lua_gettop(lua_);
  const bool found = push_method(*running_, name);
  lua_settop(lua_, top);
  return found;
}

void Vm::freeze_top() {
  if (lua_istable(lua_, -1)) {
    push_helper("freeze");
    lua_pushvalue(lua_, -2);
    lua_pcall(lua_, 1, 1, 0);
    lua_pop(lua_, 1);
  }
}

int Vm::run_native(Result<int> (*function)(lua_State*)) {
  const bool was_in_script = in_script_.load(std::memory_order_relaxed);
  in_script_.store(false, std::memory_order_relaxed);
  const Result<int> results = function(lua_);
  if (!results) {
    raised_ = results.error();
    raised_.message = raised_.located_message();
    push_text(lua_, raised_.message);
  }
  in_script_.store(was_in_script, std::memory_order_relaxed);
  return results.value_or(-1);
}

void* Vm::allocate(void* vm, void* block, std::size_t old_size, std::size_t size) {
  Vm& self = *static_cast<Vm*>(vm);
  old_size = block != nullptr ? old_size : 0;
  if (size > old_size && self.bytes_ + (size - old_size) > self.limits_.memory &&
      self.in_script_.load(std::memory_order_relaxed)) {
    return nullptr;
  }
  self.bytes_ += size - old_size;
  if (size == 0) {
    std::free(block);
    return nullptr;
  }
  return std::realloc(block, size);
}

/// Runs before the stack unwinds. It notes the innermost line that is in a script, and for a hint
/// those that led to it.
int Vm::locate_error(lua_State* lua) {
  constexpr int most_levels = 12;
  Error& located = of(lua).located_ = {};
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    if (lua_getinfo(lua, "Sl", &frame) == 0 || frame.source[0] != '@') {
      continue;
    }
    if (located.file.empty()) {
      located.file = frame.source + 1;
      located.line = frame.currentline;
    } else if (level < most_levels) {
      located.hint += format_text("{}{}:{}", located.hint.empty() ? " Called from " : ", from ",
                                  frame.source + 1, frame.currentline);
    } else {
      break;
    }
  }
  return 1;
}

Result<const Vm::Module*> Vm::load(std::string_view path, const TextAsset& text) {
  if (const auto known = modules_.find(path);
      known != modules_.end() && known->second.hash == text.hash) {
    return &known->second;
  }
  const StackGuard guard(lua_);
  push_helper("load");
  const std::string source = route_powers(text.text);
  if (const int status = luaL_loadbufferx(lua_, source.data(), source.size(),
                                          format_text("@{}", path).c_str(), "t");
      status != LUA_OK) {
    return fail(take_error(status, path));
  }
  push_text(lua_, path);
  ORRERY_TRY(run(2, 3, path));
  Module module{.hash = text.hash};
  ORRERY_TRY_ASSIGN(module.defaults, read_state(lua_, -1, path));
  lua_pop(lua_, 1);
  module.self_metatable = luaL_ref(lua_, LUA_REGISTRYINDEX);
  module.table = luaL_ref(lua_, LUA_REGISTRYINDEX);
  return &(modules_[std::string(path)] = std::move(module));
}

void Vm::push_helper(const char* name) {
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, helpers_);
  lua_getfield(lua_, -1, name);
  lua_remove(lua_, -2);
}

bool Vm::push_method(const Module& module, std::string_view name) {
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, module.table);
  push_text(lua_, name);
  const bool found = lua_rawget(lua_, -2) == LUA_TFUNCTION;
  lua_remove(lua_, -2);
  return found;
}

Result<> Vm::run(int arguments, int results, std::string_view path) {
  const int handler = lua_gettop(lua_) - arguments;
  lua_pushcfunction(lua_, locate_error);
  lua_insert(lua_, handler);
  lua_sethook(lua_, nullptr, 0, 0);
  looks_.store(0, std::memory_order_relaxed);
  in_script_.store(true, std::memory_order_relaxed);
  const int status = lua_pcall(lua_, arguments, results, handler);
  in_script_.store(false, std::memory_order_relaxed);
  lua_sethook(lua_, nullptr, 0, 0);
  lua_remove(lua_, handler);
  return status == LUA_OK ? Result<>() : fail(take_error(status, path));
}

Error Vm::take_error(int status, std::string_view path) {
  Error error = std::exchange(located_, {});
  const std::string callers = std::exchange(error.hint, {});
  const Error raised = std::exchange(raised_, {});
  error.code = "script_error";
  error.file = error.file.empty() ? path : error.file;
  std::string_view message = lua_type(lua_, -1) == LUA_TSTRING
                                 ? text_at(lua_, -1)
                                 : "the script raised an error that is not a string";
  // Lua starts a message with "file:line: ", where it has cut a long path short.
  const std::size_t end = message.find(": ");
  const std::size_t colon = end != std::string_view::npos && end > 0 ? message.rfind(':', end - 1)
                                                                     : std::string_view::npos;
  if (colon != std::string_view::npos && message != raised.message) {
    if (const auto line = parse_unsigned(message.substr(colon + 1, end - colon - 1))) {
      error.line =
          error.line == 0 && !message.starts_with("orrery:") ? static_cast<int>(*line) : error.line;
      message.remove_prefix(end + 2);
    }
  }
  // Errors from sandbox.lua have their hint on a second line.
  const std::size_t hint = message.find("\nhint: ");
  error.message = message.substr(0, hint);
  error.hint = hint != std::string_view::npos ? message.substr(hint + 7) : general_hint;
  if (status == LUA_ERRMEM) {
    error.message = format_text("scripts used more than {} MB", limits_.memory >> 20);
    error.hint = "Look for a table or a string that grows without end.";
    lua_gc(lua_, LUA_GCCOLLECT);
  } else if (looks_ > looks_allowed) {
    error.hint = format_text("A callback has {} ms. Look for a loop that never ends.",
                             limits_.callback_time.count());
  } else if (message == raised.message && !raised.hint.empty()) {
    error.hint = raised.hint;
  }
  error.hint += callers.empty() ? "" : callers + ".";
  return error;
}

}  // namespace orrery::detail::lua
