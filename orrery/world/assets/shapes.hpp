#pragma once

#include <orrery/world/assets/model.hpp>
#include <orrery/world/polygons/recipe.hpp>

// Meshes that are modelled in a scene. A reference to one holds its whole recipe:
//
//     builtin:shape?HASH RECIPE      with no space; sixteen digits, and then base64
//
// So it means the same in any process and at any time, with nothing to register or keep alive, and
// Assets::mesh takes it like any other. Files and replies show only "builtin:shape", which by
// itself is a mesh with nothing in it.

namespace orrery {

class Assets;

inline constexpr std::string_view shape_reference = "builtin:shape";

constexpr bool is_shape(std::string_view reference) {
  return reference == shape_reference ||
         (reference.starts_with(shape_reference) && reference[shape_reference.size()] == '?');
}

std::string reference_to(const polygons::Recipe& recipe);
/// Empty if it has none.
std::string recipe_in(std::string_view reference);
/// Of its recipe, for the cost of sixteen digits. 0 if it has none.
std::uint64_t shape_hash(std::string_view reference);

/// These two keep what they make while it is in use, and a bounded amount of what is not.
Result<polygons::SharedMesh> shape_polygons(const Assets& assets, std::string_view reference);
Result<std::shared_ptr<const ModelAsset>> shape_model(const Assets& assets,
                                                      std::string_view reference);

/// The key under which Assets::derived holds those. No file has a say in them, so they outlast a
/// reload.
inline constexpr std::string_view shape_cache_key = "shapes";

/// As triangles, with normals, tangents and UVs.
Mesh to_triangles(polygons::PolygonMesh source);

}  // namespace orrery
