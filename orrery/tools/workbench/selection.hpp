#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/shared.hpp>

namespace orrery {
class WorldView;
}

namespace orrery::editor {

/// The chosen entities, in the order of choosing. It remembers their ids too, and so finds them
/// again in a world that was built afresh.
class Selection {
 public:
  [[nodiscard]] std::span<const Entity> entities() const { return entities_; }
  /// The last that was chosen, or null.
  [[nodiscard]] Entity primary() const { return entities_.empty() ? Entity() : entities_.back(); }

  /// Each returns whether the selection has changed. Repeats and dead entities are left out.
  bool set(const WorldView& world, std::span<const Entity> entities);
  bool follow(const WorldView& world);

 private:
  std::vector<Entity> entities_;
  std::vector<SharedString> ids_;
};

}  // namespace orrery::editor
