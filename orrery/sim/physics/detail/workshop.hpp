#pragma once

#include <orrery/sim/physics/detail/scratch.hpp>
#include <orrery/sim/physics/detail/shape_library.hpp>

namespace orrery::physics {

/// What the worlds of one Registry share. None of it is state.
struct Workshop {
  ScratchPool scratch;
  ShapeLibrary shapes;
};

}  // namespace orrery::physics
