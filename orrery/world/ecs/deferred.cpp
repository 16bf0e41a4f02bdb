#include <orrery/world/ecs/deferred.hpp>

namespace orrery {

void Deferred::take(Deferred& other) {
  std::ranges::move(other.changes_, std::back_inserter(changes_));
  other.changes_.clear();
}

void Deferred::apply(World& world) {
  for (Change& change : changes_) {
    change(world);
  }
  changes_.clear();
}

}  // namespace orrery
