#pragma once

#include <orrery/view/render/detail/texture_upload.hpp>
#include <orrery/world/assets/assets.hpp>

// What a sensor draws of an asset. None of it needs a GPU, so any thread may make it.

namespace orrery {
struct PlacedTerrain;
class WorldView;
}  // namespace orrery

namespace orrery::detail::sensors {

struct Pattern {
  std::shared_ptr<const void> owner;  ///< Of the levels.
  Mipmaps mipmaps;
  rhi::SamplerDescriptor sampling;
};

/// Triangles with one material.
struct Look {
  std::shared_ptr<const Mesh> mesh;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  Material material;                       ///< Its base colour's slot has only the place of...
  std::shared_ptr<const Pattern> pattern;  ///< ...this, which may be null.
  /// From its names, so that a world is drawn in one order whichever others are beside it.
  std::uint64_t rank = 0;
};

using Looks = std::vector<Look>;

/// What does not load is a cube, or has no material, as in the renderer.
std::shared_ptr<const Looks> mesh_looks(const Assets& assets, std::string_view mesh,
                                        std::string_view material);
/// The same in another pose.
std::shared_ptr<const Looks> posed_looks(const Looks& rigid, Mesh posed);
/// A coarse mesh, in the colours of its layers.
std::shared_ptr<const Looks> terrain_looks(const WorldView& world, const PlacedTerrain& terrain);
/// A square from (0, 0) to (1, 1), with an image if `path` is one that loads.
std::shared_ptr<const Looks> square_looks(const Assets& assets, std::string_view path);

}  // namespace orrery::detail::sensors
