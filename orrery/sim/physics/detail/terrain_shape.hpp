#pragma once

#include <orrery/sim/physics/detail/shapes.hpp>

// A Jolt shape that reads a HeightField in place. Jolt's own would copy and quantise all of it, for
// each fork and after each touch of a brush. This one costs nothing to make, and has the very
// triangles that are drawn.

namespace orrery {
class HeightField;
}

namespace orrery::physics {

/// After Jolt's own types have been registered.
void register_terrain_shape();

/// It must not be scaled, or be part of another shape.
ShapeRef make_terrain_shape(std::shared_ptr<const HeightField> field);
/// Of a shape that make_terrain_shape gave.
const HeightField& field_of(const JPH::Shape& shape);

}  // namespace orrery::physics
