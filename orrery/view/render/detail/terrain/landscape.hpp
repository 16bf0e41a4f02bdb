#pragma once

#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/terrain/plant_kind.hpp>

namespace orrery::detail {

/// A Terrain as it is drawn, with what grows on it.
struct DrawnTerrain {
  Terrain terrain;
  Vec3 corner;  ///< Where its grid starts in the world, at a height of 0.
  GroundMaps maps;
  PaintMap paint;
  std::map<Entity, PlantKind> plants;

  KeptTexture horizon;                 ///< See horizon.wgsl.
  std::optional<Vec3> horizon_to_sun;  ///< What that was made for, while it is good.
  Inputs inputs;                       ///< Those of ground.wgsl and terrain.wgsl, for this frame.
};

/// The terrains and foliage of an extract, kept on the GPU. It holds nothing while there are none.
/// For each frame: want(), then prepare() once the textures have been updated, and then a
/// LandscapeShot for each camera.
class Landscape {
 public:
  Landscape(MeshCache& meshes, MaterialCache& materials, Warnings& warnings)
      : meshes_(meshes), materials_(materials), warnings_(warnings) {}

  Result<> want(rhi::Device& device, const Extract& extract, const Assets& assets);
  Result<> prepare(Frame& frame, const Fixtures& fixtures, const Scene& scene);
  /// For when a frame was not submitted.
  void doubt() { terrains_.clear(); }

  [[nodiscard]] bool empty() const { return terrains_.empty(); }
  [[nodiscard]] const std::map<Entity, DrawnTerrain>& terrains() const { return terrains_; }
  [[nodiscard]] const Wind& wind() const { return wind_; }
  [[nodiscard]] rhi::Buffer patch_indices() const { return *shared_.patch_indices; }
  /// How many times it has sent heights.
  [[nodiscard]] std::uint64_t uploads() const { return uploads_; }

 private:
  struct Shared {
    rhi::Owned<rhi::Buffer> patch_indices;
    rhi::Owned<rhi::Sampler> map_sampler;
    rhi::Owned<rhi::Sampler> tile_sampler;
    std::uint16_t anisotropy = 0;
  };

  Result<> want_terrain(rhi::Device& device, const WorldView& world, Entity entity,
                        const Assets& assets);
  Result<> want_plants(rhi::Device& device, const WorldView& world, const Assets& assets);
  Result<> make_shared_parts(Frame& frame);
  Result<> prepare_terrain(Frame& frame, const Fixtures& fixtures, DrawnTerrain& drawn,
                           Vec3 to_sun);
  [[nodiscard]] rhi::Texture find_image(const AssetRef& image, TextureStream::Use use) const;

  MeshCache& meshes_;
  MaterialCache& materials_;
  Warnings& warnings_;
  std::map<Entity, DrawnTerrain> terrains_;
  Wind wind_;
  Shared shared_;
  std::uint64_t uploads_ = 0;
};

}  // namespace orrery::detail
