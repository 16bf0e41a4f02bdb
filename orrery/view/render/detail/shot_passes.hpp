#pragma once

#include <orrery/view/render/detail/lists.hpp>
#include <orrery/view/render/detail/particles/particles.hpp>
#include <orrery/view/render/detail/post.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/sheets.hpp>
#include <orrery/view/render/detail/sprite_draws.hpp>
#include <orrery/view/render/detail/terrain/landscape_shot.hpp>

// The passes that make one camera's picture:
//
//     cull -> shadow maps ---------------------------------.
//          -> prepass -> pyramid -> cull visible -> scene -> motion -> post.hpp
//     clusters -------------------------------------------'
//
// Foliage is scattered after the pyramid, for the shadow maps and the scene at once.

namespace orrery::detail {

/// What a camera keeps from frame to frame.
struct ShotMemory {
  History history;
  GpuTable lights{"lights"};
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
  float fraction = 1;
  bool cull = true;
  std::optional<Color> background;
  bool has_panorama = false;
  Inputs sky;
  Inputs render_textures;  ///< That materials may show, as they now stand.
  rhi::Buffer lines;

  Counts counts;  ///< These three add up what the shots draw.
  std::uint32_t lights = 0;
  LandCounts land_counts;
};

/// Gives the finished picture.
Result<Resource> add_shot(Set& set, const Shot& shot, rhi::Size size, ShotMemory& memory);

constexpr std::uint32_t samples_for(const QualitySettings& settings) {
  return settings.antialiasing == Antialiasing::msaa ? 4 : 1;
}

}  // namespace orrery::detail
