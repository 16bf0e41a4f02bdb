#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/vector.hpp>

// The commands that the editor's gestures come down to.

namespace orrery {
class WorldView;
}

namespace orrery::editor {

/// {"method", "params"}
Value request(std::string_view method, std::initializer_list<Member> params = {});
/// entity.set for one component. Null `fields` remove it.
Value set_request(Entity entity, std::string_view component, Value fields);
/// `object`, with `value` at the end of a path of keys, which is made if need be.
Value with_member(Value object, std::span<const std::string_view> path, Value value);
Value entity_list(std::span<const Entity> entities);

/// An entry of the Create menu.
struct Recipe {
  std::string_view group;
  std::string_view name;
  std::string_view icon;
  std::string_view components;  ///< As JSON.
};
/// The group of those that have no place in the world.
inline constexpr std::string_view widget_group = "Interface";
/// The group of those that can be modelled. Each stands on its place.
inline constexpr std::string_view shape_group = "Shape";

std::span<const Recipe> recipes();

/// Where something new goes.
struct Placing {
  Entity parent;
  Vec3 position;  ///< In the parent's space.
  Entity target;  ///< What a script or a material is dropped on.
};

Value spawn_request(const WorldView& world, const Recipe& recipe, const Placing& placing);
/// What dropping an asset means: an instance of a model, a prefab or a scene; a script or a
/// material for the target; an image for its sky.
Result<Value> drop_request(const WorldView& world, std::string_view path, const Placing& placing);

/// The component that puts a file into a scene, as its `source`. Empty if there is none.
std::string_view component_for_file(std::string_view path);

}  // namespace orrery::editor
