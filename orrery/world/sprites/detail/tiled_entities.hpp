#pragma once

#include <orrery/world/sprites/sprite.hpp>
#include <orrery/world/sprites/tiled_map.hpp>

namespace orrery::detail {

/// An entity to make for a Tiled map. Its components refer to others by their keys.
struct TiledEntity {
  std::string key;
  SharedString name;
  std::string label;         ///< For errors: "object 12".
  std::int32_t parent = -1;  ///< An earlier one.
  std::int32_t layer = 0;    ///< These two are where it is in the drawing.
  std::int32_t order = 0;
  Value components = Value::object();
  Value settings = Value::object();  ///< More of them, from properties such as "RigidBody2D.mass".
};

Result<std::vector<TiledEntity>> plan_tiled_entities(const TiledFile& file,
                                                     const TiledMap& settings);

}  // namespace orrery::detail
