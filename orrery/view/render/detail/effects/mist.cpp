#include <orrery/view/render/detail/effects/mist.hpp>
#include <orrery/view/render/detail/region.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::uint32_t mist_slices_across = 8;  // As in mist.wgsl.

/// mist_light.wgsl
struct GpuBanks {
  struct Bank {
    GpuRegion region;
    Vec3 color;
    float density = 0;
    float anisotropy = 0;
    float height_falloff = 0;
  };

  std::array<Bank, 16> list;
  std::uint32_t count = 0;
};

/// The nearest of those in view.
GpuBanks banks_in(const Scene& scene, const GpuView& view) {
  const Frustum frustum(view, false);
  std::vector<GpuBanks::Bank> seen;
  for (const auto& [entity, place, fog] : scene.fogs) {
    const GpuRegion region =
        fog.size ? GpuRegion::of(place, *fog.size, fog.fade)
                 : GpuRegion::of({.origin = place.origin}, {1e12F, 1e12F, 1e12F}, 1);
    if (fog.density > 0 && frustum.touches(region.box())) {
      seen.push_back({region.seen_from(view.eye), rgb(fog.color), fog.density, fog.anisotropy,
                      fog.height_falloff});
    }
  }
  std::ranges::stable_sort(
      seen, {}, [](const GpuBanks::Bank& it) { return distance_to(it.region.box(), {}); });
  GpuBanks banks;
  banks.count = static_cast<std::uint32_t>(std::min(seen.size(), banks.list.size()));
  std::ranges::copy_n(seen.begin(), banks.count, banks.list.begin());
  return banks;
}

}  // namespace

void plan_mist(GpuLighting& lighting, const Scene& scene, const GpuView& view,
               const QualitySettings& settings) {
  // A larger picture has larger cells, and a small one still has enough for a shaft of light.
  const rhi::Size size = size_of(view);
  const std::uint32_t rows = settings.finest ? 135 : 90;
  const rhi::Size cells = divide_up(
      size, std::max({divide_up(size.height, rows), divide_up(size.width, 3 * rows), 2U}));
  lighting.mist_grid = {static_cast<float>(cells.width), static_cast<float>(cells.height),
                        settings.finest ? 128.0F : 64.0F};
  for (const Placed<VolumetricFog>& fog : scene.fogs) {
    lighting.mist_distance =
        std::max(lighting.mist_distance, std::min(fog.value.distance, view.far));
  }
}

Input add_mist(Frame& frame, const Scene& scene, const GpuView& view, const GpuLighting& lighting,
               Inputs lit) {
  const rhi::Size cells{static_cast<std::uint32_t>(lighting.mist_grid.x),
                        static_cast<std::uint32_t>(lighting.mist_grid.y)};
  const rhi::Size size{
      cells.width * mist_slices_across,
      cells.height * static_cast<std::uint32_t>(lighting.mist_grid.z) / mist_slices_across};
  const Features features = frame.features().with(
      Feature::irradiance, frame.settings.effects.has(RenderEffect::global_illumination));
  lit.push_back({"banks", frame.uniform(banks_in(scene, view))});
  lit.push_back(
      {"cells", frame.filter("fog light", {"mist_light.wgsl", features}, lit, scene_format, size)});
  const Resource mist = frame.graph.create(frame.filtered("fog", scene_format, size));
  lit.push_back({"mist", mist});
  frame.add("fog sum", lit, {mist}, [=, &frame](rhi::Pass& pass) {
    return frame.dispatch(pass, {"mist_sum.wgsl"}, "compute", lit, divide_up(cells, 8));
  });
  return lit.back();
}

}  // namespace orrery::detail
