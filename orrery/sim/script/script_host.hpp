#pragma once

#include <orrery/base/log/log.hpp>

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace orrery {

class Assets;
class Registry;
class WorldView;

namespace detail {
class Scripting;
}

struct ScriptLimits {
  std::chrono::milliseconds callback_time = std::chrono::seconds(5);
  std::size_t memory = std::size_t{256} << 20;  ///< For one virtual machine.
  /// If false, no script of the project is loaded or run, and each Script keeps its state.
  bool enabled = true;
  std::size_t host_memory = std::size_t{1024} << 20;  ///< For one host process.
};

struct ScriptSetup {
  ScriptLimits limits;
  std::vector<std::string> hosted;  ///< Sandboxed languages to run in a host all the same.
  bool restarts = true;             ///< Whether a tick is tried again after its host has failed.
  std::string cache;                ///< The project's, for builds. If empty, none is kept.
  std::string programs;             ///< Where the engine's programs are; if empty, beside this one.
  /// Is asked before anything is built or run outside a sandbox. It is told what. If null, nothing
  /// is trusted.
  std::function<Result<>(std::string_view what)> trust;
  Log log;
  /// The folder of a shipped game, whose builds are there already. No others are made.
  std::string game_folder;
};

inline constexpr std::string_view script_settings_path = "config/scripts.json";

/// Changes what the text of that file names.
Result<> read_script_settings(std::string_view text, ScriptSetup& setup);

/// Builds and loads the scripts of one Assets, and lends virtual machines and host processes to
/// whichever threads are running them, for any number of worlds.
class ScriptHost {
 public:
  explicit ScriptHost(ScriptSetup setup = {});
  explicit ScriptHost(std::unique_ptr<detail::Scripting> scripting);
  ScriptHost(const ScriptHost&) = delete;
  ScriptHost& operator=(const ScriptHost&) = delete;
  ~ScriptHost();

  // These three share its builds.

  /// For another Assets.
  [[nodiscard]] std::shared_ptr<ScriptHost> for_other_files() const;
  /// For the same Assets, with new virtual machines, and new host processes unless it shares those
  /// of `processes`.
  [[nodiscard]] std::shared_ptr<ScriptHost> restarted(const ScriptHost* processes = nullptr) const;

  struct Reloaded {
    std::shared_ptr<ScriptHost> host;
    /// Each file that has changed, and that a script which now fails was made from.
    std::vector<std::pair<std::string, Error>> refused;
  };
  /// For a later version of its Assets: builds and loads again each script in use that has changed.
  [[nodiscard]] Reloaded reloaded(const Registry& registry, const Assets& fresh) const;

  /// Starts the builds that the world's scripts will need, and does not wait for them.
  void prepare(const WorldView& world) const;

  /// Whether a toolchain is at work for it, or for one that shares its builds.
  [[nodiscard]] bool building() const;

  /// Whether to try again what has failed with this error, because it was a host that failed and
  /// the project's policy says so. It logs the answer. `tries` is how often it has been tried.
  [[nodiscard]] bool recovers(const Error& error, int tries) const;

  /// The variables outside `state` that scripts have changed since they were loaded, each like
  /// "local 'count' in scripts/counter.lua". No script may be running.
  [[nodiscard]] std::vector<std::string> hidden_state() const;

  [[nodiscard]] bool enabled() const;
  /// Whether the settings put a sandboxed language in a host.
  [[nodiscard]] bool hosts(std::string_view language) const;
  [[nodiscard]] detail::Scripting& scripting() const { return *scripting_; }

 private:
  std::unique_ptr<detail::Scripting> scripting_;
};

}  // namespace orrery
