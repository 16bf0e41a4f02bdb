#pragma once

#include <orrery/sim/modelling/shape.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/polygons/primitives.hpp>

namespace orrery::modelling {

inline constexpr std::string_view shape_entity_doc = "It has the Shape.";

polygons::Form form_of(const Shape& shape);

/// From one entity's space to another's. It does not change as an ancestor of both moves.
Affine relative_matrix(const WorldView& world, Entity from, Entity to);

/// A copy, or the error that there is none.
Result<Shape> shape_of(const WorldView& world, Entity entity);
/// Stores it, and makes all that follows from it. If that fails, the entity keeps the one it had.
Result<> store_shape(World& world, Entity entity, const Shape& shape);
/// Why the entity shows an older mesh than its Shape's. Empty if it does not.
std::string_view build_failure(const WorldView& world, Entity entity);

/// {"entity", "vertices", "faces", "closed"}: how each edit's reply starts.
Value edit_reply(Entity entity, const polygons::PolygonMesh& mesh);

/// Names the entity in an error.
template <class T>
Result<T> about(const WorldView& world, Entity entity, Result<T> result) {
  return result ? std::move(result) : fail(result.error()).within(entity_label(world, entity));
}

void register_shapes(Registry& registry);
void register_reading_commands(Registry& registry);
void register_element_commands(Registry& registry);
void register_whole_commands(Registry& registry);

}  // namespace orrery::modelling
