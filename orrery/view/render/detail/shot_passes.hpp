#pragma once

#include <orrery/view/render/detail/effects/decals.hpp>
#include <orrery/view/render/detail/effects/irradiance.hpp>
#include <orrery/view/render/detail/effects/meshlets.hpp>
#include <orrery/view/render/detail/effects/reflectors.hpp>
#include <orrery/view/render/detail/lists.hpp>
#include <orrery/view/render/detail/particles/particles.hpp>
#include <orrery/view/render/detail/post.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/sheets.hpp>
#include <orrery/view/render/detail/sprite_draws.hpp>
#include <orrery/view/render/detail/terrain/landscape_shot.hpp>

// The passes that make one camera's picture:
//
//     cull -> shadow maps, caustics ----------> fog ---------------.
//          -> prepass -> pyramid -> cull visible -> meshlets -> scene_passes.hpp -> motion ->
//          post.hpp
//     clusters, of lights and of decals ---------------------------'
//
// Foliage is scattered after the pyramid, for the shadow maps and the scene at once.

namespace orrery::detail {

/// It starts the names of the passes that draw for reflection probes.
inline constexpr std::string_view capture_prefix = "probe ";

/// What a camera keeps from frame to frame.
struct ShotMemory {
  History history;
  GpuTable lights{"lights"};
  GpuTable decals{"decals"};
  StreamBuffer sprites{"sprites", rhi::BufferUsage::vertex};
  KeptTexture render_texture;
  KeptTexture motion;
  KeptTexture shroud;
  std::uint64_t motion_frames = 0;
  std::uint64_t used_in = 0;
};

/// What the shots of a frame share.
struct Set {
  Frame& frame;
  const Fixtures& fixtures;
  const Instances& instances;
  const Catalog& catalog;
  const Scene& scene;
  const Sheets& sheets;
  const Extract& extract;
  SpriteDrawer& sprites;
  Particles& particles;
  const Landscape& landscape;
  const Cuts& cuts;
  const Decals& decals;
  Meshlets& meshlets;
  float fraction = 1;
  bool cull = true;
  std::optional<Color> background;
  bool has_panorama = false;
  Inputs sky;
  Inputs render_textures;  ///< That materials may show, as they now stand.
  rhi::Buffer lines;
  const Irradiance* irradiance = nullptr;
  const Reflectors* reflectors = nullptr;

  Counts counts;  ///< These three add up what the shots draw.
  std::uint32_t lights = 0;
  LandCounts land_counts;
};

/// Gives the finished picture.
Result<Resource> add_shot(Set& set, const Shot& shot, rhi::Size size, ShotMemory& memory);

/// Gives the light that a reflection probe sees in one square face, with only the plainer effects.
Result<Resource> add_capture(Set& set, const Viewpoint& viewpoint, std::uint32_t side,
                             ShotMemory& memory);

}  // namespace orrery::detail
