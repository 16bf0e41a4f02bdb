#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/shared.hpp>

#include <array>
#include <span>

namespace orrery {

/// What a scene may ask for, and a tier, a device or a caller may leave out.
enum class RenderEffect : std::uint8_t {
  cuts,
  coatings,  ///< Clearcoat and sheen.
  decals,
  upscaling,
  deferred,
  glass,
  reflection_probes,
  soft_shadows,
  reflections,
  volumetric_fog,
  global_illumination,
  caustics,
  meshlets,
};

inline constexpr std::array<std::string_view, 13> render_effect_names{"cuts",
                                                                      "coatings",
                                                                      "decals",
                                                                      "upscaling",
                                                                      "deferred",
                                                                      "glass",
                                                                      "reflection_probes",
                                                                      "soft_shadows",
                                                                      "reflections",
                                                                      "volumetric_fog",
                                                                      "global_illumination",
                                                                      "caustics",
                                                                      "meshlets"};

constexpr std::string_view name_of(RenderEffect effect) {
  return render_effect_names[static_cast<std::size_t>(effect)];
}

struct RenderEffects {
  std::uint32_t bits = 0;

  constexpr void set(RenderEffect effect, bool on = true) {
    const std::uint32_t bit = 1U << static_cast<int>(effect);
    bits = on ? bits | bit : bits & ~bit;
  }
  [[nodiscard]] constexpr bool has(RenderEffect effect) const {
    return (bits >> static_cast<int>(effect) & 1) != 0;
  }
  bool operator==(const RenderEffects&) const = default;
};

Result<RenderEffects> parse_render_effects(std::span<const SharedString> names);

}  // namespace orrery
