#include <orrery/view/render/detail/effects/ladder.hpp>
#include <orrery/view/render/detail/effects/screen_space.hpp>
#include <orrery/view/render/detail/lists.hpp>

namespace orrery::detail {
namespace {

constexpr std::uint32_t backdrop_rungs = 6;  // As in glass.wgsl.

/// reflections.wgsl
struct GpuReflections {
  float distance = 0;
  float roughness = 0;
  float thickness = 0;
  std::uint32_t steps = 0;
  std::array<std::array<std::uint32_t, 4>, 14> levels{};
  std::uint32_t level_count = 0;
};

Resource copy_scene(Frame& frame, const std::string& name, const SceneImages& images) {
  return frame.filter(name, {"backdrop.wgsl", images.features},
                      {{"view", images.view}, {"scene", images.color}, {"depths", images.depth}},
                      scene_format, frame.size_of(images.color));
}

}  // namespace

Inputs add_backdrop(Frame& frame, const Fixtures& fixtures, const SceneImages& images) {
  const Resource sharp = copy_scene(frame, "glass backdrop", images);
  // About half the size, and such that each rung is exactly half the last.
  const rhi::Size last = divide_up(frame.size_of(sharp), 1U << backdrop_rungs);
  std::vector<Resource> rungs;
  for (std::uint32_t shift = backdrop_rungs; shift-- > 0;) {
    rungs.push_back(frame.filter("glass blur", {"bloom.wgsl"},
                                 {{"source", rungs.empty() ? sharp : rungs.back()},
                                  {"smooth_sampler", *fixtures.smooth_sampler}},
                                 scene_format, {last.width << shift, last.height << shift}));
  }
  const Resource ladder = frame.graph.create(
      frame.filtered("blurred backdrop", scene_format, ladder_size(frame.size_of(rungs.front()))));
  return {{"backdrop", sharp},
          {"blurred_backdrop", fill_ladder(frame, "glass blur", rungs, ladder)}};
}

void add_reflections(Frame& frame, const ScreenReflections& settings, Features features,
                     Inputs inputs, SceneImages& images) {
  const rhi::Size size = frame.size_of(images.color);
  const auto pyramid_of = [&](bool nearest) {
    return add_pyramid(frame, "reflections pyramid",
                       images.features.with(Feature::nearest, nearest), images.view, images.depth);
  };
  const Pyramid nearest = pyramid_of(true);
  GpuReflections numbers{settings.distance, settings.roughness, settings.thickness,
                         frame.settings.finest ? 320U : 160U};
  numbers.level_count = static_cast<std::uint32_t>(nearest.levels.size());
  std::ranges::copy(nearest.levels, numbers.levels.begin());
  inputs.insert(inputs.end(), {{"nearest", nearest.cells}, {"furthest", pyramid_of(false).cells}});
  inputs.insert(inputs.end(), {{"settings", frame.uniform(numbers)},
                               {"backdrop", copy_scene(frame, "reflections backdrop", images)}});
  inputs.push_back({"found", frame.filter("reflections", {"reflections.wgsl", features}, inputs,
                                          scene_format, size)});
  const Inputs added{
      {"view", images.view},
      {"depths", images.depth},
      {"addition", frame.filter("reflections mix", {"reflections_mix.wgsl", features}, inputs,
                                scene_format, size)}};
  const bool multisampled = images.features.has(Feature::multisampled);
  const auto key_of = [&](const char* shader) {
    return PipelineKey{
        {shader, images.features},
        {.color = scene_format, .blend = rhi::Blend::add, .samples = multisampled ? 4U : 1U}};
  };
  const PipelineKey key = key_of("add.wgsl");
  const auto edges = multisampled ? std::optional(key_of("add_edges.wgsl")) : std::nullopt;
  const Resource color = images.color = frame.graph.next(images.color);
  frame.add("reflections add", added, {color}, [=, &frame](rhi::Pass& pass) -> Result<> {
    pass.color = {frame.texture(color)};
    ORRERY_TRY_ASSIGN(pass.draws.emplace_back(), frame.draw(key, added, 3));
    if (edges) {
      ORRERY_TRY_ASSIGN(pass.draws.emplace_back(), frame.draw(*edges, added, 3));
    }
    return {};
  });
}

}  // namespace orrery::detail
