#pragma once

#include <orrery/world/ecs/schema.hpp>

namespace orrery {

class WorldView;

/// The way to a value of an entity: "Health.points", "Transform.position.y", "Script.state.coins".
/// A vector's parts are x, y, z and w, a colour's r, g, b and a, and a list's items count from 0.
class FieldPath {
 public:
  static Result<FieldPath> parse(const Schema& schema, std::string_view text);

  /// Whether it leads to a whole rotation.
  [[nodiscard]] bool is_rotation() const;
  /// Whether a number there must be whole.
  [[nodiscard]] bool is_integer() const;

  [[nodiscard]] Result<Value> read(const WorldView& world, Entity entity) const;
  /// As a scene's value would be checked.
  [[nodiscard]] Result<> check(const WorldView& world, Entity entity, const Value& value) const;
  Result<> write(World& world, Entity entity, const Value& value) const;

 private:
  [[nodiscard]] std::string place_in(const WorldView& world, Entity entity) const;
  [[nodiscard]] Result<const void*> object_of(const WorldView& world, Entity entity) const;
  /// A copy of the component, with the value in its place.
  [[nodiscard]] Result<Object> with(const WorldView& world, Entity entity,
                                    const Value& value) const;

  const ComponentInfo* component_ = nullptr;
  const Field* field_ = nullptr;
  std::vector<std::string> steps_;  ///< Inside the field.
};

}  // namespace orrery
