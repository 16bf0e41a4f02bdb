#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/view/quality/effects.hpp>
#include <orrery/view/rhi/adapters.hpp>

#include <array>

namespace orrery {

/// From the cheapest. `compatibility` needs no compute shaders.
enum class Quality : std::uint8_t { compatibility, low, balanced, high, ultra };

inline constexpr std::array<std::string_view, 5> quality_names{"compatibility", "low", "balanced",
                                                               "high", "ultra"};

constexpr std::string_view name_of(Quality quality) {
  return quality_names[static_cast<std::size_t>(quality)];
}

Result<Quality> parse_quality(std::string_view name);
Result<rhi::Api> parse_backend(std::string_view name);

enum class Antialiasing : std::uint8_t { none, fxaa, taa, msaa };

/// What a tier means.
struct QualitySettings {
  bool compute = true;  ///< Lights are clustered, and filters run as compute shaders.
  bool gpu_culling = true;
  bool prepass = true;  ///< With occlusion culling.
  Antialiasing antialiasing = Antialiasing::fxaa;
  std::uint32_t lights = 1024;
  std::uint32_t sun_shadow_size = 2048;  ///< At most: a small picture gets less.
  std::uint32_t local_shadow_maps = 16;
  std::uint32_t local_shadow_size = 512;
  std::uint32_t occlusion_slices = 0;  ///< Directions that GTAO looks in; 0 for no GTAO.
  bool bloom = true;
  std::uint16_t anisotropy = 1;
  float lod_pixels = 1;   ///< How far a coarser mesh may stray on the screen.
  float pose_pixels = 0;  ///< A skinned mesh that is smaller than this is posed on fewer ticks.
  bool finest = false;    ///< Effects take about twice the samples.
  RenderEffects effects;  ///< These two are of one frame: the effects that it has,
  float scale = 1;        ///< and the part of its width and height that the scene is drawn at.

  bool operator==(const QualitySettings&) const = default;
};

/// The tier's settings, less what the adapter cannot do.
QualitySettings settings_for(Quality quality, const rhi::AdapterInfo& adapter);

/// Empty if that tier has the effect on that adapter.
std::string why_left_out(RenderEffect effect, Quality quality, const rhi::AdapterInfo& adapter);

/// Fails with `unsupported_quality` if the adapter cannot draw that tier at all.
Result<> check_quality(Quality quality, const rhi::AdapterInfo& adapter);

}  // namespace orrery
