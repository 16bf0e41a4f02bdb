#pragma once

#include <orrery/tools/import/detail/geometry.hpp>
#include <orrery/tools/import/detail/gltf/document.hpp>

namespace orrery::gltf {

/// The shape in which a node shows its mesh.
struct Pose {
  std::vector<float> weights;  ///< Of the morph targets.
  /// For a skinned mesh: what each joint does to a vertex, ending in the space of the mesh's node.
  std::optional<std::vector<Affine>> joints;
  bool mirrored = false;  ///< Whether the skinned node mirrors, which `joints` then undo.

  bool operator==(const Pose&) const = default;
};

Pose rest_pose(const Document& document, const SourceNode& node);

/// A primitive with positions, as a plain list with every attribute present. Missing tangents are
/// made for `tangent_uv_set`.
Result<detail::Geometry> cook_primitive(const Document& document, const SourcePrimitive& primitive,
                                        const Pose& pose, std::size_t tangent_uv_set);

}  // namespace orrery::gltf
