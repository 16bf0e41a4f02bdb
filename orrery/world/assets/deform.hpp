#pragma once

#include <orrery/world/assets/model.hpp>

#include <span>

// Skinning and morphing on the processor, for what must know where vertices are. The renderer does
// the same in shaders/deform.wgsl.

namespace orrery {

/// Each node's map to the model's space, at rest.
std::vector<Affine> rest_places(const ModelAsset& model);

/// What each joint of a node's skin does to a vertex, in that node's space, when the nodes are at
/// `places`. `palette` has room for them all.
void fill_palette(const ModelAsset& model, std::uint32_t node, std::span<const Affine> places,
                  std::span<Affine> palette);

/// The mesh of a node, morphed and then skinned. Only its vertices and bounds differ.
Mesh deformed_mesh(const ModelAsset& model, std::uint32_t node, std::span<const Affine> places,
                   std::span<const float> morph_weights);

}  // namespace orrery
