#pragma once

// Lua raises errors with longjmp, which skips C++ destructors. So no Lua error may pass through C++
// that owns anything:
//
// - A function for scripts returns a Result. native() raises its error once its objects are gone.
// - Such a function uses only raw accessors, which run no metamethod.
// - That leaves running out of memory. The limit is enforced only while Lua's own code is running.

#include <orrery/sim/script/detail/guest/interpreter.hpp>
#include <orrery/sim/script/detail/lua/block_pool.hpp>
#include <orrery/sim/script/detail/lua/dialect.hpp>

#include <array>
#include <map>

namespace orrery::detail::lua {

/// Empties the stack on the way out of an entry into the machine.
class StackGuard {
 public:
  explicit StackGuard(lua_State* lua) : lua_(lua) {}
  StackGuard(const StackGuard&) = delete;
  StackGuard& operator=(const StackGuard&) = delete;
  ~StackGuard() { lua_settop(lua_, 0); }

 private:
  lua_State* lua_;
};

/// The first byte of each userdata. Scripts can make none of their own, so it tells them apart.
enum class Class : std::uint8_t { vector, entity, component, boxed };

/// A sandboxed Lua state and the scripts that it has loaded.
class Vm final : public Interpreter {
 public:
  enum class Mode : std::uint8_t { script, snippet, condition };

  Vm(const ApiCatalog& catalog, const RunLimits& limits);
  ~Vm() override;

  static Vm& of(lua_State* lua) { return **static_cast<Vm**>(lua_getextraspace(lua)); }

  Result<Value> describe(Port& port, const CodeName& code) override;
  Result<Value> invoke(Port& port, const Callback& callback) override;
  std::vector<std::string> hidden_state() override;

  // For tools.

  /// Runs a snippet, and returns the list of what it returned.
  Result<Value> evaluate(Port& port, std::uint32_t world, Mode mode, std::string_view name,
                         std::string_view code);
  /// Compiles a snippet, and runs nothing.
  Result<> check_syntax(std::string_view name, std::string_view code);
  Result<std::vector<Error>> misspelt_callbacks(const CodeName& code,
                                                std::string_view text) override;

  // For native functions.

  [[nodiscard]] const ApiCatalog& catalog() const { return catalog_; }
  [[nodiscard]] Port& port() const { return *port_; }
  [[nodiscard]] Mode mode() const { return mode_; }
  [[nodiscard]] std::uint32_t world() const { return world_; }
  [[nodiscard]] std::string_view path() const { return path_; }
  [[nodiscard]] ScriptDebugger* debugger() const { return debugger_; }
  /// Of the system that is running, if one is.
  [[nodiscard]] const ScriptColumns* columns() const { return columns_; }

  /// Takes the table at the top of the stack as the class's metatable.
  void keep_metatable(Class kind);
  void push_metatable(Class kind) const {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, metatables_[std::to_underlying(kind)]);
  }
  /// The table from an entity's bits to its one Lua value.
  void push_known_entities() const { lua_rawgeti(lua_, LUA_REGISTRYINDEX, known_entities_); }
  void count_known_entity() { ++known_count_; }
  /// Pushes a file's function, or fails with its syntax error.
  Result<> compile(std::string_view path, std::string_view text);
  /// Makes the table at the top of the stack, and all in it, read-only.
  void freeze_top();
  /// Has the frozen table at the top of the stack report the names that are looked up in it.
  void note_keys_of_top(std::string_view label);

  /// Runs a native function. If that fails, it leaves a message on the stack and returns -1.
  template <Result<int> (*Function)(lua_State*)>
  int run_native() {
    const bool was_in_script = in_script();
    set_in_script(false);
    const Result<int> results = Function(lua_);
    const int count = results ? *results : push_error(results.error());
    set_in_script(was_in_script);
    return count;
  }

 private:
  struct Module {
    int methods = LUA_NOREF;
    int self_metatable = LUA_NOREF;
    /// Most states are flat, and alike from one entity to the next. So `self`, and a table for
    /// states with these keys, serve one callback after another. No script can tell.
    int self = LUA_NOREF;
    int state = LUA_NOREF;
    std::vector<SharedString> state_keys;
    int columns = LUA_NOREF;  ///< A system's tables, likewise.
  };

  static void* allocate(void* vm, void* block, std::size_t old_size, std::size_t size);
  static int locate_error(lua_State* lua);

  void interrupt() override;
  void enter_world(std::uint32_t world);
  void push_self(Module& module, const Callback& callback);
  Result<Value> take_state(Module& module, const Callback& callback);
  Result<> push_snippet(std::string_view name, std::string_view code);
  /// Has the next call tell the debugger, if there is one, of each line, and unwind once that says
  /// to stop.
  void attach_debugger(ScriptDebugger* debugger);
  /// For when the debugger has stopped a callback, and that has unwound.
  Failure answer_debugger();
  void push_helper(const char* name);
  int push_error(const Error& error);
  /// Calls the function that is below its arguments on the stack, under the limits. The stack's
  /// first slot holds locate_error.
  Result<> run(int arguments, int results);
  [[nodiscard]] Error take_error(int status, std::string_view path);

  const ApiCatalog& catalog_;
  BlockPool blocks_;
  std::size_t bytes_ = 0;
  lua_State* lua_ = nullptr;
  int helpers_ = LUA_NOREF;  ///< What the engine's own Lua files have made.
  std::array<int, 4> metatables_{};
  int known_entities_ = LUA_NOREF;
  std::size_t known_count_ = 0;
  std::map<std::uint64_t, Module> modules_;  ///< By serial.

  Port* port_ = nullptr;
  Mode mode_ = Mode::script;
  std::uint32_t world_ = 0;
  std::string_view path_;
  const ScriptColumns* columns_ = nullptr;
  ScriptDebugger* debugger_ = nullptr;
  Error raised_;   ///< The last error of a native function, for its hint.
  Error located_;  ///< Where the error that is unwinding came from.
};

template <Result<int> (*Function)(lua_State*)>
int native(lua_State* lua) {
  const int results = Vm::of(lua).run_native<Function>();
  if (results < 0) {
    lua_error(lua);
  }
  return results;
}

/// Pushes a T, whose first member is its Class, with `extra` bytes behind it.
template <class T>
T* push_userdata(lua_State* lua, const T& value, std::size_t extra = 0) {
  T* made = new (lua_newuserdatauv(lua, sizeof(T) + extra, 0)) T(value);
  Vm::of(lua).push_metatable(T::own_class);
  lua_setmetatable(lua, -2);
  return made;
}

/// Null if it is something else.
template <class T>
const T* userdata_at(lua_State* lua, int index) {
  const void* data = lua_touserdata(lua, index);
  return data != nullptr && *static_cast<const Class*>(data) == T::own_class
             ? static_cast<const T*>(data)
             : nullptr;
}

}  // namespace orrery::detail::lua
