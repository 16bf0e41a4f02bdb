#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/math/vector.hpp>

#include <vector>

namespace orrery {

class World;

/// The entities whose WorldTransform puts their origin within `radius` of `center`, by rising
/// index. What stands still is kept in an index, so it costs little however much of it there is.
std::vector<Entity> entities_within(World& world, Vec3 center, float radius);

}  // namespace orrery
