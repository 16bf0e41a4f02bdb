#pragma once

// Lua raises errors with longjmp, which skips C++ destructors. So no Lua error may pass through C++
// that owns anything:
//
// - A function for scripts returns a Result. native() raises its error once its objects are gone.
// - Such a function uses only raw accessors, which run no metamethod.
// - That leaves running out of memory. The limit is enforced only while Lua's own code is running.

#include <orrery/sim/script/detail/callbacks.hpp>
#include <orrery/sim/script/script_host.hpp>

#include <lua.hpp>

#include <atomic>
#include <map>

namespace orrery {
struct TextAsset;
}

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

/// A sandboxed Lua state and the scripts that it has loaded. One thread uses it at a time.
class Vm {
 public:
  /// A callback is stopped when look_in() has found it running this many times.
  static constexpr int looks_allowed = 10;
  /// For an error of which nothing more is known.
  static constexpr std::string_view general_hint =
      "Correct the script, and start again; in a session, sim.stop does that.";

  explicit Vm(const ScriptLimits& limits);
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;
  ~Vm();

  static Vm& of(lua_State* lua) { return **static_cast<Vm**>(lua_getextraspace(lua)); }

  /// The script's own `state`.
  Result<Value> defaults(std::string_view path, const TextAsset& text);

  /// Calls a method, if the script has it, and returns the state that it left.
  Result<Value> invoke(Call& call, const TextAsset& text, std::string_view method,
                       const Value& state, const Argument& argument);

  /// Runs a snippet, and returns the list of what it returned.
  Result<Value> evaluate(Call& call, std::string_view code);
  /// Compiles a snippet, and runs nothing.
  Result<> check_syntax(std::string_view name, std::string_view code);
  /// Loads a script, and returns a warning for each function that looks like a misspelt callback.
  Result<std::vector<Error>> misspelt_callbacks(std::string_view path, const TextAsset& text);

  std::vector<std::string> hidden_state();

  /// For the watchdog's thread.
  void look_in();

  // For native functions.

  /// The callback in progress. There is none while a script is being loaded.
  [[nodiscard]] Result<Call*> call() const;
  /// Likewise, and it may change the world.
  [[nodiscard]] Result<Call*> writable_call() const;
  /// Whether the running script has a method of this name.
  bool has_method(std::string_view name);
  /// Makes the table at the top of the stack, and all in it, read-only.
  void freeze_top();
  /// Has the frozen table at the top of the stack report the names that are looked up in it.
  void note_keys_of_top(std::string_view label);

  /// Runs a native function. If that fails, it leaves a message on the stack and returns -1.
  int run_native(Result<int> (*function)(lua_State*));

 private:
  struct Module {
    std::uint64_t hash = 0;
    int table = LUA_NOREF;
    int self_metatable = LUA_NOREF;
    Value defaults;
  };

  static void* allocate(void* vm, void* block, std::size_t old_size, std::size_t size);
  static int locate_error(lua_State* lua);

  Result<const Module*> load(std::string_view path, const TextAsset& text);
  Result<> push_snippet(std::string_view name, std::string_view code);
  void push_helper(const char* name);
  bool push_method(const Module& module, std::string_view name);
  /// Calls the function that is below its arguments on the stack, under the limits.
  Result<> run(int arguments, int results, std::string_view path);
  [[nodiscard]] Error take_error(int status, std::string_view path);

  const ScriptLimits limits_;
  std::size_t bytes_ = 0;
  std::atomic<bool> in_script_ = false;
  std::atomic<int> looks_ = 0;
  lua_State* lua_ = nullptr;
  int helpers_ = LUA_NOREF;  ///< What sandbox.lua returns.
  std::map<std::string, Module, std::less<>> modules_;
  Call* call_ = nullptr;
  const Module* running_ = nullptr;
  Error raised_;   ///< The last error of a native function, for its hint.
  Error located_;  ///< Where the error that is unwinding came from.
};

template <Result<int> (*Function)(lua_State*)>
int native(lua_State* lua) {
  const int results = Vm::of(lua).run_native(Function);
  return results >= 0 ? results : lua_error(lua);
}

}  // namespace orrery::detail::lua
