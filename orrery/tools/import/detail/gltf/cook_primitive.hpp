#pragma once

#include <orrery/tools/import/detail/geometry.hpp>
#include <orrery/tools/import/detail/gltf/document.hpp>

namespace orrery::gltf {

/// How a skinned node binds its mesh.
struct Binding {
  std::uint32_t joints = 0;  ///< The skin's. One more follows them, which stands for the node.
  Affine settling;           ///< See settling_map.
  bool mirrored = false;     ///< Whether the node mirrors, which the joints then undo.

  bool operator==(const Binding&) const = default;
};

/// A primitive with positions, as a plain list with every attribute present. Missing tangents are
/// made for `tangent_uv_set`.
Result<detail::Geometry> cook_primitive(const Document& document, const SourcePrimitive& primitive,
                                        const std::optional<Binding>& binding,
                                        std::size_t tangent_uv_set, detail::Sources& sources);

}  // namespace orrery::gltf
