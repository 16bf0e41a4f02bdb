#pragma once

#include <orrery/base/core/value.hpp>

namespace orrery {
class Snapshot;
}

namespace orrery::editor {

/// One way in which a world that was played differs from the scene. Entities go by their ids.
struct RuntimeChange {
  enum class Kind : std::uint8_t { spawned, despawned, renamed, reparented, component, field };

  Kind kind = Kind::field;
  SharedString id;
  SharedString name;
  std::string component;
  std::string field;
  std::string key;  ///< Within a field that is an object, such as Script.state.
  Value before;     ///< Null for what was not there.
  Value after;
};

/// By entity. One that was spawned comes with all that was spawned below it.
std::vector<RuntimeChange> runtime_changes(const Snapshot& scene, const Snapshot& played);

/// The requests that make these changes to the scene, for one transaction.
std::vector<Value> commands_for(std::span<const RuntimeChange> changes, const Snapshot& scene,
                                const Snapshot& played);

}  // namespace orrery::editor
