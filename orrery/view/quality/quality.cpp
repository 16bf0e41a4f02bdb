#include <orrery/view/quality/quality.hpp>

#include <algorithm>

namespace orrery {
namespace {

using enum Antialiasing;

// clang-format off
constexpr std::array<QualitySettings, quality_names.size()> tiers{{
//   compute culling prepass smoothing lights  sun  maps  size GTAO bloom  anisotropy LOD   pose
    {false,  false,  false,  fxaa,       32,  1024,   0,    0,  0,  false,  1,        2,    96},
    {true,   true,   false,  fxaa,      256,  1024,   0,    0,  0,  true,   2,        2,    96},
    {true,   true,   true,   fxaa,     1024,  1536,   8,  256,  0,  true,   4,        1.5F, 64},
    {true,   true,   true,   taa,      1024,  2048,  16,  512,  2,  true,   8,        1,    48},
    {true,   true,   true,   msaa,     1024,  4096,  32, 1024,  4,  true,  16,        0.5F,  0},
}};
// clang-format on

}  // namespace

Result<Quality> parse_quality(std::string_view name) {
  const auto* found = std::ranges::find(quality_names, name);
  if (found == quality_names.end()) {
    return fail("out_of_range", "there is no quality '{}'", name)
        .hint(suggest(name, quality_names));
  }
  return static_cast<Quality>(found - quality_names.begin());
}

Result<rhi::Api> parse_backend(std::string_view name) {
  for (const rhi::Api api : {rhi::Api::vulkan, rhi::Api::gl}) {
    if (name == name_of(api)) {
      return api;
    }
  }
  return fail("out_of_range", "there is no back end '{}'", name).hint("Use vulkan or gl.");
}

QualitySettings settings_for(Quality quality, const rhi::AdapterInfo& adapter) {
  QualitySettings settings = tiers[adapter.compute ? static_cast<std::size_t>(quality) : 0];
  settings.finest = adapter.compute && quality == Quality::ultra;
  settings.gpu_culling &= adapter.indirect;
  settings.prepass &= settings.gpu_culling;
  if (settings.antialiasing == msaa && !adapter.multisampling) {
    settings.antialiasing = taa;
  }
  if (!adapter.hardware()) {
    // A processor pays for every tap of an anisotropic filter.
    settings.anisotropy = 1;
  }
  return settings;
}

Result<> check_quality(Quality quality, const rhi::AdapterInfo& adapter) {
  if (quality != Quality::compatibility && !adapter.compute) {
    return fail("unsupported_quality",
                "the quality '{}' needs compute shaders, and {} on {} has none", name_of(quality),
                adapter.name, name_of(adapter.api))
        .hint("Use --quality compatibility, or another --backend.");
  }
  return {};
}

}  // namespace orrery
