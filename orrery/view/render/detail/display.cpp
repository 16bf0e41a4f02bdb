#include <orrery/view/render/detail/display.hpp>
#include <orrery/view/render/detail/text_layout.hpp>

#include <cmath>

namespace orrery::detail {

rhi::Rect area_of(const Viewport& viewport, rhi::Size target) {
  const auto pixel = [](float part, std::uint32_t side) {
    return static_cast<std::uint32_t>(
        std::lround(std::clamp(part, 0.0F, 1.0F) * static_cast<float>(side)));
  };
  const std::uint32_t x = pixel(viewport.from.x, target.width);
  const std::uint32_t y = pixel(viewport.from.y, target.height);
  return {x,
          y,
          {std::max(pixel(viewport.to.x, target.width), x) - x,
           std::max(pixel(viewport.to.y, target.height), y) - y}};
}

Result<Resource> Display::add(Frame& frame, std::string name, Resource target,
                              std::span<const Panel> panels, std::span<const Text> texts) {
  const rhi::Size size = frame.size_of(target);
  const rhi::Format format =
      std::get<rhi::TextureDescriptor>(frame.graph.descriptor(target)).format;
  std::vector<std::pair<rhi::Rect, Inputs>> copies;
  Inputs reads;
  for (const Panel& panel : panels) {
    const Vec2 origin{static_cast<float>(panel.area.x), static_cast<float>(panel.area.y)};
    copies.push_back({panel.area, {{"picture", panel.picture}, {"origin", frame.uniform(origin)}}});
    reads.push_back({"picture", panel.picture});
  }
  rhi::Draw letters{.instance_count = 0};
  if (!texts.empty()) {
    if (!atlas_) {
      ORRERY_TRY_ASSIGN(atlas_, GlyphAtlas::create(frame.device));
    }
    ORRERY_TRY_ASSIGN(const std::vector<GpuQuad> quads, lay_out(texts, size, *atlas_));
    const Raster over{.vertices = Vertices::glyphs, .color = format, .blend = rhi::Blend::over};
    ORRERY_TRY_ASSIGN(letters,
                      frame.draw({{"text.wgsl"}, over}, {{"atlas", atlas_->texture()}}, 6));
    ORRERY_TRY_ASSIGN(letters.streams[0], quads_.upload(frame.device, std::span(quads)));
    letters.instance_count = static_cast<std::uint32_t>(quads.size());
  }
  const Resource result = frame.graph.next(target);
  frame.graph.keep(result);
  const PipelineKey copy{
      {"display.wgsl", Features().with(Feature::decode, format == rhi::Format::rgba8_srgb)},
      {.color = format}};
  frame.add(std::move(name), reads, {result}, [=, &frame](rhi::Pass& pass) -> Result<> {
    pass.color = {frame.texture(result)};
    if (copies.empty() || copies.front().first.size != size) {
      pass.color.clear = Color{0, 0, 0, 1};
    }
    for (const auto& [area, inputs] : copies) {
      ORRERY_TRY_ASSIGN(pass.draws.emplace_back(), frame.draw(copy, inputs, 3));
      pass.draws.back().viewport = {area, area};
    }
    if (letters.instance_count > 0) {
      pass.draws.push_back(letters);
    }
    return {};
  });
  return result;
}

}  // namespace orrery::detail
