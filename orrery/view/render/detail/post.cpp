#include <orrery/view/render/detail/materials.hpp>
#include <orrery/view/render/detail/post.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

/// The least that a new frame counts for is one in this many.
constexpr std::uint64_t frames_in_history = 12;
constexpr double most_ticks_between_frames = 8;
/// The smallest level of the glow is about this many pixels high, so it spreads alike at any size.
constexpr std::uint32_t smallest_bloom = 24;

/// tone_map.wgsl
struct GpuGrade {
  Vec3 tint;
  float contrast = 1;
  Vec3 lift;
  float saturation = 1;
  std::uint32_t curve = 0;
  float bloom = 0;
  float vignette = 0;
};

/// taa.wgsl
struct GpuHistory {
  ClipRows to_history;
  float share = 1;
  float ticks = 0;
};

/// gtao.wgsl
struct GpuOcclusion {
  float radius = 0;
  std::uint32_t slices = 0;
};

float halton(std::uint64_t index, std::uint64_t base) {
  float sum = 0;
  for (float unit = 1; index > 0; index /= base) {
    unit /= static_cast<float>(base);
    sum += unit * static_cast<float>(index % base);
  }
  return sum;
}

Inputs joined(Inputs first, const Inputs& second) {
  first.append_range(second);
  return first;
}

Resource add_occlusion(Frame& frame, const SceneImages& scene, const Inputs& depth,
                       const PostProcess& post) {
  const rhi::Size size = frame.size_of(scene.depth);
  const GpuOcclusion settings{post.occlusion_radius, frame.settings.occlusion_slices};
  const Resource cells = frame.filter("gtao", {"gtao.wgsl", scene.features},
                                      joined({{"settings", frame.uniform(settings)}}, depth),
                                      scene_format, divide_up(size, 2));
  return frame.filter(
      "gtao blur", {"gtao_blur.wgsl", scene.features},
      joined({{"settings", frame.uniform(post.occlusion)}, {"cells", cells}}, depth),
      rhi::Format::rgba8, size);
}

Resource add_bloom(Frame& frame, const Input& sampler, Resource light, Features features,
                   float threshold) {
  std::vector levels{frame.filter("bloom bright", {"bloom_bright.wgsl", features},
                                  {{"scene", light}, {"settings", frame.uniform(threshold)}},
                                  scene_format, divide_up(frame.size_of(light), 2))};
  do {
    levels.push_back(frame.filter("bloom down", {"bloom.wgsl"},
                                  {{"source", levels.back()}, sampler}, scene_format,
                                  divide_up(frame.size_of(levels.back()), 2)));
  } while (frame.size_of(levels.back()).height > smallest_bloom);
  Resource glow = levels.back();
  for (auto own = levels.rbegin() + 1; own != levels.rend(); ++own) {
    glow =
        frame.filter("bloom up", {"bloom.wgsl", Features().with(Feature::upward)},
                     {{"source", glow}, {"own", *own}, sampler}, scene_format, frame.size_of(*own));
  }
  return glow;
}

}  // namespace

GpuView History::begin(const GpuView& view, rhi::Size size, double ticks) {
  size_ = size;
  const double elapsed = ticks - std::exchange(ticks_, ticks);
  if (elapsed < 0 || elapsed > most_ticks_between_frames) {
    reset();
  }
  elapsed_ticks_ = static_cast<float>(elapsed);
  earlier_view_ = std::exchange(view_, view);
  const bool upscales = size != size_of(view);
  const std::uint64_t index = frames_ % (upscales ? 64 : 16) + 1;
  GpuView moved = jittered(view, {halton(index, 2) - 0.5F, halton(index, 3) - 0.5F});
  moved.texture_bias = std::log2(view.height / static_cast<float>(size.height));
  moved.noise_shift = std::fmod(static_cast<float>(index) * 0.618034F, 1.0F);
  return moved;
}

Result<Resource> History::resolve(Frame& frame, Features features, Inputs inputs) {
  for (KeptTexture& picture : pictures_) {
    ORRERY_TRY_ASSIGN(const bool empty,
                      picture.fit(frame.device, frame.filtered("history", scene_format, size_)));
    frames_ = empty ? 0 : frames_;
  }
  const bool upscales = size_ != size_of(view_);
  const GpuHistory settings{
      projection_from(earlier_view_, view_.eye),
      1 / static_cast<float>(std::min(frames_ + 1, frames_in_history * (upscales ? 2 : 1))),
      elapsed_ticks_};
  inputs.push_back({"settings", frame.uniform(settings)});
  inputs.push_back({"history", pictures_[frames_ % 2].import_into(frame)});
  const Resource next = frame.graph.next(pictures_[++frames_ % 2].import_into(frame));
  return frame.filter(upscales ? "upscale" : "taa",
                      {"taa.wgsl", features.with(Feature::upward, upscales)}, std::move(inputs),
                      next);
}

Result<Resource> develop(Frame& frame, const Fixtures& fixtures, const SceneImages& scene,
                         const std::optional<PostProcess>& post, History& history) {
  const QualitySettings& settings = frame.settings;
  const PostProcess look = post.value_or(PostProcess{.bloom = 0, .occlusion = 0});
  const Inputs depth{{"view", scene.view}, {"depths", scene.depth}};
  const Input sampler{"smooth_sampler", *fixtures.smooth_sampler};

  // With an effect at 0, nothing reads its result, and the graph drops its passes.
  Resource occlusion;
  if (post && settings.occlusion_slices > 0) {
    const Resource made = add_occlusion(frame, scene, depth, look);
    occlusion = look.occlusion > 0 ? made : Resource();
  }
  Resource light = scene.color;
  if (settings.antialiasing == Antialiasing::taa) {
    const Features features = Features()
                                  .with(Feature::occlusion, static_cast<bool>(occlusion))
                                  .with(Feature::motion, static_cast<bool>(scene.motion));
    ORRERY_TRY_ASSIGN(light, history.resolve(frame, features,
                                             joined({{"scene", light},
                                                     {"occlusion", occlusion},
                                                     {"motion", scene.motion},
                                                     {"stamp", frame.uniform(scene.motion_stamp)},
                                                     sampler},
                                                    depth)));
    occlusion = {};
    if (scene.particles) {
      light = frame.filter("particles over", {"particles_over.wgsl"},
                           {{"scene", light}, {"particles", scene.particles}, sampler},
                           scene_format, frame.size_of(light));
    }
  }
  const rhi::Size size = frame.size_of(light);
  Resource bloom;
  if (post && settings.bloom) {
    const Resource made = add_bloom(frame, sampler, light, scene.features, look.bloom_threshold);
    bloom = look.bloom > 0 ? made : Resource();
  }
  const GpuGrade grade{rgb(look.tint),
                       look.contrast,
                       look.lift,
                       look.saturation,
                       std::to_underlying(look.tone_mapping),
                       look.bloom,
                       look.vignette};
  const bool smooths_edges = settings.antialiasing == Antialiasing::fxaa && scene.has_edges;
  Resource picture = frame.filter(
      "develop",
      {"develop.wgsl", scene.features.with(Feature::occlusion, static_cast<bool>(occlusion))
                           .with(Feature::bloom, static_cast<bool>(bloom))
                           .with(Feature::fxaa, smooths_edges)},
      {{"scene", light},
       {"occlusion", occlusion},
       {"bloom", bloom},
       {"grade", frame.uniform(grade)},
       sampler},
      rhi::Format::rgba8, size);
  for (const PostPass& pass : look.passes.view()) {
    const std::string shader(pass.shader.path.view());
    const Inputs inputs{{"picture", picture},
                        {"settings", frame.uniform(pack_parameters(pass.parameters))},
                        sampler};
    picture = frame.filter(format_text("post {}", shader), {"post.wgsl", scene.features, shader},
                           joined(inputs, depth), rhi::Format::rgba8, size);
  }
  return picture;
}

}  // namespace orrery::detail
