#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/view/quality/quality.hpp>
#include <orrery/view/rhi/gpu_scheduler.hpp>

namespace orrery {

/// An effect that the scene asks for.
struct EffectUse {
  RenderEffect effect = RenderEffect::cuts;
  std::string why_off;  ///< Empty if the frame has it.
};

/// What a frame drew, and what that cost. With several cameras, the counts are their sums.
struct RenderStats {
  Quality quality = Quality::high;
  float scale = 1;  ///< The part of the width and height that the scene was drawn at.
  std::vector<EffectUse> effects;
  std::uint32_t draw_calls = 0;  ///< In all passes.
  std::uint32_t dispatches = 0;
  std::uint32_t instances = 0;          ///< MeshRenderers that are not hidden.
  std::uint32_t visible_instances = 0;  ///< Those of them that culling left.
  std::uint32_t instances_sent = 0;     ///< To the GPU, for this frame.
  std::uint64_t triangles = 0;          ///< Of the visible ones, at their levels of detail.
  std::uint32_t meshlets = 0;           ///< Of the dense ones,
  std::uint32_t visible_meshlets = 0;   ///< and those of them that culling left.
  std::uint32_t lights = 0;             ///< Point and spot lights that reach into the picture.
  std::uint32_t posed = 0;  ///< Skinned and morphed meshes whose pose was worked out for it.
  std::uint32_t skinned_vertices = 0;  ///< That a compute shader moved.
  std::uint32_t particles = 0;         ///< Alive.
  std::uint32_t terrain_chunks = 0;    ///< In view.
  std::uint32_t foliage = 0;           ///< Plants that culling left.
  std::uint32_t textures_loading = 0;
  std::size_t texture_bytes = 0;  ///< What counts against the budget.
  bool loading = false;           ///< It compiled shaders, or uploaded meshes or textures.
  double cpu_seconds = 0;         ///< To put it together and submit it.
  double gpu_seconds = 0;         ///< 0 for a GPU that has no timestamps.
  std::vector<rhi::PassTime> passes;

  /// Passes whose names differ only by a number are added up.
  [[nodiscard]] Value to_value() const;
  /// A few lines, for the overlay.
  [[nodiscard]] std::string to_text() const;
};

}  // namespace orrery
