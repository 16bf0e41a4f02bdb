#include <orrery/sim/nav/queries.hpp>
#include <orrery/tools/workbench/nav_guides.hpp>

namespace orrery::editor {

Result<> NavGuides::draw(const Snapshot& world, std::span<const Entity> selection,
                         Overlay& overlay) {
  if (std::ranges::none_of(selection, [&](Entity entity) {
        return world.has<NavMesh>(entity) || world.has<NavGrid>(entity) ||
               world.has<NavAgent>(entity) || world.has<NavArea>(entity) ||
               world.has<NavObstacle>(entity) || world.has<NavLink>(entity);
      })) {
    fork_.reset();
    return {};
  }
  if (fork_ != nullptr && &fork_->schema() == &world.schema()) {
    fork_->restore(world);
  } else {
    fork_ = std::make_unique<World>(world);
  }
  const Result<> drawn = draw_navigation(*fork_, {}, overlay);
  const std::string failure = drawn ? "" : drawn.error().message;
  return std::exchange(last_failure_, failure) != failure ? drawn : Result<>();
}

}  // namespace orrery::editor
