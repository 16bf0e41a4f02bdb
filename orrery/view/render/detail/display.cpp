#include <orrery/view/render/detail/display.hpp>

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

Resource add_display(Frame& frame, std::string name, Resource target, std::span<const Panel> panels,
                     std::optional<Resource> layer) {
  const rhi::Size size = frame.size_of(target);
  const rhi::Format format =
      std::get<rhi::TextureDescriptor>(frame.graph.descriptor(target)).format;
  std::vector<std::pair<rhi::Rect, Inputs>> copies;
  Inputs reads;
  const auto add_copy = [&](const Panel& panel, float hides_picture, float keeps_alpha) {
    const Vec4 placing{static_cast<float>(panel.area.x), static_cast<float>(panel.area.y),
                       hides_picture, keeps_alpha};
    Inputs inputs{{"picture", panel.picture}, {"placing", frame.uniform(placing)}};
    if (layer) {
      inputs.push_back({"layer", *layer});
    }
    reads.append_range(inputs);
    copies.emplace_back(panel.area, std::move(inputs));
  };
  // The layer also covers what no picture does.
  if (layer && (panels.empty() || panels.front().area.size != size)) {
    add_copy({*layer, {.size = size}}, 1, panels.empty() ? 1 : 0);
  }
  for (const Panel& panel : panels) {
    add_copy(panel, 0, 0);
  }
  const Resource result = frame.graph.next(target);
  frame.graph.keep(result);
  const PipelineKey copy{
      {"display.wgsl", Features()
                           .with(Feature::decode, format == rhi::Format::rgba8_srgb)
                           .with(Feature::blended, layer.has_value())},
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
    return {};
  });
  return result;
}

}  // namespace orrery::detail
