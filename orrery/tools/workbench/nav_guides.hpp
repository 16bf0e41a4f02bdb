#pragma once

#include <orrery/world/ecs/world.hpp>
#include <orrery/world/overlay/overlay.hpp>

namespace orrery::editor {

/// Floors, links and paths, while anything to do with navigation is selected. It keeps a world of
/// its own to bake in, so that an edit costs only the tiles that it reaches.
class NavGuides {
 public:
  /// A bake that goes on failing in the same way fails here only once.
  Result<> draw(const Snapshot& world, std::span<const Entity> selection, Overlay& overlay);

 private:
  std::unique_ptr<World> fork_;
  std::string last_failure_;
};

}  // namespace orrery::editor
