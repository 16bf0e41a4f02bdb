#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/embedded.hpp>
#include <orrery/sim/script/debugger.hpp>
#include <orrery/sim/script/detail/lua/bindings.hpp>

namespace orrery::detail {
std::span<const EmbeddedFile> lua_files();
}

namespace orrery::detail::lua {
namespace {

// The slots of the stack during a callback.
constexpr int handler_slot = 1;
constexpr int self_slot = 2;
constexpr int state_slot = 3;
constexpr int columns_slot = 4;

/// Entities that have died stay known, so the table starts again at this size.
constexpr std::size_t most_known_entities = std::size_t{1} << 17;

/// It fires on every instruction from then on, so a pcall in the script cannot outlast it.
void stop_script(lua_State* lua, lua_Debug* /*where*/) {
  lua_pushliteral(lua, "this ran for too long, and was stopped");
  lua_error(lua);
}

Result<Value> read_state(lua_State* lua, int index) {
  Result<Value> state = lua_isnil(lua, index) ? Value::object() : read_value(lua, index, "state");
  if (state && (shape_of(*state) != Shape::map || state->find("$map") != nullptr)) {
    return fail("script_error", "state must be a table whose keys are names")
        .hint("Write it like state = { count = 0 }.");
  }
  return state;
}

/// The state, if the table still has just the keys of `before`, and no table has come into it.
std::optional<Value> read_flat_state(lua_State* lua, const Value& before) {
  if (is_read_only(lua, state_slot) || lua_getmetatable(lua, state_slot) != 0) {
    return std::nullopt;
  }
  const auto members = before.members();
  Value after = before;
  std::size_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, state_slot) != 0; lua_pop(lua, 1), ++count) {
    const std::string_view key = text_at(lua, -2);
    const auto member =
        std::ranges::find(members, key, [](const Member& one) { return one.key.view(); });
    if (member == members.end() || key.empty()) {
      return std::nullopt;
    }
    if (!holds_value(lua, -1, member->value)) {
      Result<Value> changed = lua_istable(lua, -1) ? Value() : read_value(lua, -1, "");
      if (!changed || changed->is_null()) {
        return std::nullopt;
      }
      after.set(key, *std::move(changed));
    }
  }
  return count == members.size() ? std::optional(std::move(after)) : std::nullopt;
}

/// Pushes the table that `reference` holds, which is made on first use.
void push_kept_table(lua_State* lua, int& reference) {
  if (reference == LUA_NOREF) {
    lua_newtable(lua);
    reference = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
}

void drop_kept_table(lua_State* lua, int& reference) {
  luaL_unref(lua, LUA_REGISTRYINDEX, std::exchange(reference, LUA_NOREF));
}

}  // namespace

Vm::Vm(const ApiCatalog& catalog, const RunLimits& limits)
    : Interpreter(limits), catalog_(catalog), lua_(lua_newstate(allocate, this)) {
  *static_cast<Vm**>(lua_getextraspace(lua_)) = this;
  const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},        {LUA_TABLIBNAME, luaopen_table},
                                {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},
                                {LUA_UTF8LIBNAME, luaopen_utf8},  {LUA_DBLIBNAME, luaopen_debug}};
  for (const luaL_Reg& library : libraries) {
    luaL_requiref(lua_, library.name, library.func, 1);
  }
  open_dialect(lua_);
  push_kept_table(lua_, known_entities_);
  open_vectors(lua_);
  open_boxes(lua_);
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

Result<Value> Vm::describe(Port& port, const CodeName& code) {
  const StackGuard guard(lua_);
  port_ = &port;
  path_ = code.path;
  lua_pushcfunction(lua_, locate_error);
  push_helper("load");
  ORRERY_TRY_ASSIGN(const Value text, port.ask("source.read", {code.path}));
  ORRERY_TRY(compile(code.path, text.as_string()));
  push_text(lua_, code.path);
  ORRERY_TRY(run(2, 4));
  ORRERY_TRY_ASSIGN(Value description, read_value(lua_, -1, "the script"));
  ORRERY_TRY_ASSIGN(Value defaults, read_state(lua_, -2));
  description.set("state", std::move(defaults));
  lua_pop(lua_, 2);
  Module& module = modules_[code.serial];
  module.self_metatable = luaL_ref(lua_, LUA_REGISTRYINDEX);
  module.methods = luaL_ref(lua_, LUA_REGISTRYINDEX);
  return description;
}

Result<Value> Vm::invoke(Port& port, const Callback& callback) {
  const StackGuard guard(lua_);
  Module& module = modules_.at(callback.code.serial);
  port_ = &port;
  path_ = callback.code.path;
  columns_ = callback.columns;
  enter_world(callback.world);
  lua_pushcfunction(lua_, locate_error);
  push_self(module, callback);
  if (columns_ != nullptr) {
    push_kept_table(lua_, module.columns);
    fill_columns(lua_, *columns_);
  }
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, module.methods);
  push_text(lua_, callback.method);
  lua_rawget(lua_, -2);
  lua_pushvalue(lua_, self_slot);
  for (const Value& argument : callback.arguments) {
    push_value(lua_, argument);
  }
  if (columns_ != nullptr) {
    lua_pushvalue(lua_, columns_slot);
  }
  attach_debugger(callback.debugger);
  const Result<> ran =
      run(static_cast<int>(callback.arguments.size()) + (columns_ != nullptr ? 2 : 1), 0);
  columns_ = nullptr;
  if (const bool halted = debugger_ != nullptr && debugger_->halted(); halted || !ran) {
    drop_kept_table(lua_, module.state);
    return halted ? answer_debugger() : fail(ran.error());
  }
  Result<Value> state = take_state(module, callback);
  if (callback.columns != nullptr) {
    push_kept_table(lua_, module.columns);
    ORRERY_TRY(read_columns(lua_, columns_slot, *callback.columns));
  }
  return state;
}

void Vm::push_self(Module& module, const Callback& callback) {
  const bool is_new = module.self == LUA_NOREF;
  push_kept_table(lua_, module.self);
  forget_raw_writes(lua_, self_slot);
  if (is_new) {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, module.self_metatable);
    lua_setmetatable(lua_, self_slot);
  }
  const auto members = callback.state->members();
  if (!std::ranges::equal(members, module.state_keys, {}, &Member::key)) {
    drop_kept_table(lua_, module.state);
    module.state_keys.resize(members.size());
    std::ranges::transform(members, module.state_keys.begin(), &Member::key);
  }
  push_kept_table(lua_, module.state);
  for (const Member& member : members) {
    push_text(lua_, member.key.view());
    push_value(lua_, member.value);
    lua_rawset(lua_, state_slot);
  }
  if (callback.read_only) {
    drop_kept_table(lua_, module.state);
    freeze_top();
  }
  lua_pushliteral(lua_, "state");
  lua_pushvalue(lua_, state_slot);
  lua_rawset(lua_, self_slot);
  lua_pushliteral(lua_, "entity");
  push_entity(lua_, callback.entity);
  lua_rawset(lua_, self_slot);
}

Result<Value> Vm::take_state(Module& module, const Callback& callback) {
  if (callback.read_only) {
    return *callback.state;
  }
  lua_pushliteral(lua_, "state");
  lua_rawget(lua_, self_slot);
  const int left = lua_gettop(lua_);
  if (lua_rawequal(lua_, left, state_slot) != 0) {
    if (std::optional<Value> flat = read_flat_state(lua_, *callback.state)) {
      return *std::move(flat);
    }
  }
  drop_kept_table(lua_, module.state);
  lua_settop(lua_, left);
  return read_state(lua_, left);
}

void Vm::enter_world(std::uint32_t world) {
  if (std::exchange(world_, world) != world || known_count_ > most_known_entities) {
    drop_kept_table(lua_, known_entities_);
    // With room for a few, since in a batch of small worlds each call is in another.
    lua_createtable(lua_, 8, 0);
    known_entities_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
    known_count_ = 0;
  }
}

std::vector<std::string> Vm::hidden_state() {
  const StackGuard guard(lua_);
  path_ = "";
  lua_pushcfunction(lua_, locate_error);
  push_helper("hidden_state");
  const Result<Value> names = run(0, 1).and_then([&] { return read_value(lua_, -1, "names"); });
  std::vector<std::string> found;
  for (const Value& name : names ? names->items() : std::span<const Value>()) {
    found.emplace_back(name.as_string());
  }
  return found;
}

// Lua allows lua_sethook at any moment, from a signal handler or another thread.
void Vm::interrupt() {
  lua_sethook(lua_, stop_script, LUA_MASKCOUNT, 1);
}

void Vm::keep_metatable(Class kind) {
  metatables_[std::to_underlying(kind)] = luaL_ref(lua_, LUA_REGISTRYINDEX);
}

Result<> Vm::compile(std::string_view path, std::string_view text) {
  const int status = load_script(lua_, text, format_text("@{}", path).c_str());
  return status == LUA_OK ? Result<>() : fail(take_error(status, path));
}

void Vm::freeze_top() {
  if (lua_istable(lua_, -1)) {
    push_helper("freeze");
    lua_pushvalue(lua_, -2);
    lua_pcall(lua_, 1, 1, 0);
    lua_pop(lua_, 1);
  }
}

void* Vm::allocate(void* vm, void* block, std::size_t old_size, std::size_t size) {
  Vm& self = *static_cast<Vm*>(vm);
  old_size = block != nullptr ? old_size : 0;
  if (size > old_size && self.bytes_ + (size - old_size) > self.limits().memory &&
      self.in_script()) {
    return nullptr;
  }
  self.bytes_ += size - old_size;
  return self.blocks_.resize(block, old_size, size);
}

void Vm::push_helper(const char* name) {
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, helpers_);
  lua_getfield(lua_, -1, name);
  lua_remove(lua_, -2);
}

Result<> Vm::run(int arguments, int results) {
  restart_clock();
  set_in_script(true);
  const int status = lua_pcall(lua_, arguments, results, handler_slot);
  set_in_script(false);
  if (lua_gethookmask(lua_) != 0) {
    lua_sethook(lua_, nullptr, 0, 0);
  }
  return status == LUA_OK ? Result<>() : fail(take_error(status, path_));
}

}  // namespace orrery::detail::lua
