#pragma once

#include <orrery/view/render/detail/instances.hpp>
#include <orrery/view/render/renderer.hpp>

namespace orrery::detail {

/// Decides which of the effects that a scene asks for a frame has.
struct EffectChooser {
  /// Empty if the frame may have it.
  [[nodiscard]] std::string reason_against(RenderEffect effect) const;
  /// Sets the effects, the scale and the antialiasing that they need. It gives every effect that
  /// was asked for, and warns of those that the device is to blame for.
  std::vector<EffectUse> choose(QualitySettings& settings, const Extract& extract,
                                const Scene& scene, const Instances& instances,
                                Warnings& warnings) const;

  Quality quality;
  const rhi::AdapterInfo& adapter;
  const RenderOptions& options;
};

/// What a reflection probe draws the scene with.
QualitySettings capture_settings(const QualitySettings& usual);

/// What every shader that lights a surface is compiled with.
Features lit_features(const QualitySettings& settings);

}  // namespace orrery::detail
