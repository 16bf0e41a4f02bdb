#pragma once

#include <orrery/tools/workbench/worker.hpp>
#include <orrery/world/ecs/world.hpp>

#include <map>
#include <optional>
#include <string>

namespace orrery::editor {

/// Fills in a Script's state with its defaults. Finding those runs the script's file, after a build
/// and the start of a host that may take seconds, so it is loaded on another thread first.
class ScriptDefaults {
 public:
  /// Nothing while it is being loaded. The entity must have a Script.
  std::optional<Result<Value>> state_of(const Snapshot& world, Entity entity);
  /// Returns whether a load has ended since the last call.
  bool finish();
  /// For when a file, or the project's trust, may have changed.
  void forget_failures();
  [[nodiscard]] bool idle() const;

 private:
  Snapshot loaded_for_;  ///< It keeps alive the services that have the scripts.
  std::map<std::string, std::optional<Result<>>> loads_;  ///< By path.
  bool ended_ = false;
  /// By language, so that none waits for another's build.
  std::map<std::string_view, Worker> workers_;
};

}  // namespace orrery::editor
