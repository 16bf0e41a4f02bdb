#include <orrery/view/render/detail/overlay_passes.hpp>
#include <orrery/view/render/sight.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

struct GpuShroud {
  Vec2 low;
  Vec2 per_metre;
  Vec2 texel;
  std::uint32_t upright = 0;
  std::uint32_t padding = 0;
};

}  // namespace

Result<Resource> add_shroud(Frame& frame, const Fixtures& fixtures, const Overlay::Shroud& shroud,
                            const SceneImages& scene, Resource picture, KeptTexture& cells) {
  if (shroud.columns == 0 || shroud.light.size() < shroud.columns) {
    return picture;
  }
  const rhi::Size size{shroud.columns,
                       static_cast<std::uint32_t>(shroud.light.size() / shroud.columns)};
  ORRERY_TRY(
      cells.fit(frame.device, {"shroud", rhi::TextureUsage::upload, rhi::Format::rg8, size}));
  // No format has only one channel.
  std::vector<std::uint8_t> texels(std::size_t{2} * size.width * size.height);
  for (std::size_t index = 0; index < texels.size(); ++index) {
    texels[index] = shroud.light[index / 2];
  }
  ORRERY_TRY(frame.device.write(cells.texture(), {.size = size}, std::as_bytes(std::span(texels))));
  const Vec2 texel{1 / static_cast<float>(size.width), 1 / static_cast<float>(size.height)};
  const GpuShroud settings{shroud.low, texel * (1 / shroud.cell_size), texel,
                           shroud.flat ? 1U : 0U};
  return frame.filter("shroud", {"shroud.wgsl", scene.features},
                      {{"view", scene.view},
                       {"depths", scene.depth},
                       {"shroud", frame.uniform(settings)},
                       {"picture", picture},
                       {"cells", cells.texture()},
                       {"smooth_sampler", *fixtures.smooth_sampler}},
                      rhi::Format::rgba8, frame.size_of(picture));
}

std::vector<ui::Mark> bar_marks(const Extract& extract, std::span<const Shot> shots,
                                rhi::Size size) {
  std::vector<ui::Mark> marks;
  const auto in_pixels = [&](Vec2 part) {
    return Vec2{part.x * static_cast<float>(size.width), part.y * static_cast<float>(size.height)};
  };
  for (const Shot& shot : extract.overlay.bars.empty() ? std::span<const Shot>() : shots) {
    const ui::Area area{in_pixels(shot.viewport.from), in_pixels(shot.viewport.to)};
    const Vec2 extent = area.high - area.low;
    if (shot.texture || extent.x < 1 || extent.y < 1) {
      continue;
    }
    const rhi::Size own{static_cast<std::uint32_t>(extent.x), static_cast<std::uint32_t>(extent.y)};
    const Viewpoint viewpoint =
        fit_viewpoint(extract.ticks.current(), shot.camera, shot.viewpoint, own);
    const float scale = extent.y / text_reference_height;
    const Vec2 rim = Vec2{1, 1} * std::max(std::round(scale), 1.0F);
    for (const Overlay::Bar& bar : extract.overlay.bars) {
      const auto* placed = extract.ticks.current().get<WorldTransform>(bar.entity);
      const std::optional<Vec2> pixel =
          placed != nullptr
              ? project(viewpoint, own,
                        extract.blended(bar.entity, *placed).origin + Vec3{0, bar.height, 0})
              : std::nullopt;
      if (!pixel) {
        continue;
      }
      const Vec2 whole{std::round(bar.size.x * scale),
                       std::max(std::round(bar.size.y * scale), 1.0F)};
      const Vec2 corner = area.low + *pixel + Vec2{0, bar.drop * scale} - whole * 0.5F;
      const Vec2 low{std::round(corner.x), std::round(corner.y)};
      marks.push_back({.area = {low - rim, low + whole + rim},
                       .clip = area,
                       .color = {0.01F, 0.01F, 0.015F, 0.85F * bar.color.a},
                       .radius = rim.x});
      if (bar.fraction > 0) {
        marks.push_back({.area = {low, low + Vec2{whole.x * std::min(bar.fraction, 1.0F), whole.y}},
                         .clip = area,
                         .color = bar.color});
      }
    }
  }
  return marks;
}

}  // namespace orrery::detail
