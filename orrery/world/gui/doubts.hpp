#pragma once

#include <orrery/base/core/result.hpp>

#include <vector>

namespace orrery {

class WorldView;

/// What is allowed in a world's widgets, and is most likely a slip: a binding that finds nothing, a
/// style that no theme has. Ask after a tick, when scripts have their state.
std::vector<Error> widget_doubts(const WorldView& world);

}  // namespace orrery
