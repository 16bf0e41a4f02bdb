#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/particles/particle_quads.hpp>
#include <orrery/view/render/detail/particles/particles.hpp>

#include <cmath>
#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::uint32_t births_a_workgroup = 128;
constexpr std::uint32_t entries_a_block = 512;
constexpr std::array<std::string_view, 3> sort_kernels{"sort_blocks", "merge_far", "merge_near"};

/// particle_quads.wgsl
struct GpuBirths {
  Births births;
  std::uint32_t first_point = 0;
};

/// particle_sort.wgsl
struct GpuSortStep {
  std::uint32_t first_entry = 0;
  std::uint32_t first_point = 0;
  std::uint32_t points = 0;
  std::uint32_t count = 0;
  std::uint32_t run = 0;
  std::uint32_t gap = 0;
};

struct ParticleDispatch {
  ProgramKey program;
  std::string_view entry;
  Inputs inputs;
  std::uint32_t workgroups = 0;
};

ProgramKey quads_program(const Cloud& cloud) {
  return {"particle_quads.wgsl", Features().with(Feature::trails, cloud.file->points() > 1)};
}

/// Gives how many entries of the order it takes.
std::uint32_t plan_sort(Frame& frame, const GpuParticleDrawing& drawing, std::uint32_t count,
                        std::vector<ParticleDispatch>& steps) {
  const std::uint32_t entries = std::bit_ceil(std::max(count, entries_a_block));
  const auto add = [&](std::string_view kernel, std::uint32_t run, std::uint32_t gap) {
    const GpuSortStep step{
        drawing.first_entry, drawing.first_point, drawing.points, count, run, gap};
    steps.push_back({{"particle_sort.wgsl"},
                     kernel,
                     {{"sorting", frame.uniform(step)}},
                     entries / entries_a_block});
  };
  const auto [sort_blocks, merge_far, merge_near] = sort_kernels;
  add(sort_blocks, 0, 0);
  for (std::uint32_t run = 2 * entries_a_block; run <= entries; run *= 2) {
    for (std::uint32_t gap = run / 2; gap >= entries_a_block; gap /= 2) {
      add(merge_far, run, gap);
    }
    add(merge_near, run, 0);
  }
  return entries;
}

void add_dispatches(Frame& frame, std::string name, const Inputs& shared, Resource output,
                    std::vector<ParticleDispatch> dispatches) {
  frame.add(std::move(name), shared, {output},
            [&frame, shared, all = std::move(dispatches)](rhi::Pass& pass) -> Result<> {
              for (const auto& [program, entry, own, workgroups] : all) {
                Inputs inputs = own;
                inputs.append_range(shared);
                ORRERY_TRY(frame.dispatch(pass, program, entry, inputs, {workgroups, 1}));
              }
              return {};
            });
}

/// Adds the passes that work out the quads of `draws`, and gives the inputs that hold them.
Inputs add_quad_passes(Frame& frame, std::span<const Cloud* const> clouds, const GpuView& view,
                       Uniform view_uniform, std::span<ParticleDraw> draws) {
  std::vector<ParticleDispatch> places;
  std::vector<ParticleDispatch> sorts;
  std::uint32_t points = 0;
  std::uint32_t entries = 0;
  for (auto [cloud, draw] : std::views::zip(clouds, draws)) {
    draw.drawing.first_point = points;
    const Uniform settings = frame.uniform(cloud_for_view(*cloud, view));
    for (const Births& births : cloud->births) {
      places.push_back({quads_program(*cloud),
                        "compute",
                        {{"cloud", settings}, {"births", frame.uniform(GpuBirths{births, points})}},
                        divide_up(births.count, births_a_workgroup)});
      points += births.count * draw.drawing.points;
    }
    if (cloud->file->sort) {
      draw.drawing.first_entry = entries;
      entries += plan_sort(frame, draw.drawing, cloud->count, sorts);
    }
    draw.inputs.push_back({"drawing", frame.uniform(draw.drawing)});
  }
  const Resource quads = frame.storage("particles", std::uint64_t{points} * sizeof(GpuParticle));
  add_dispatches(frame, "particle quads", {{"view", view_uniform}, {"quads", quads}}, quads,
                 std::move(places));
  if (sorts.empty()) {
    return {{"quads", quads}, {"order", quads}};  // Nothing reads the order.
  }
  const Resource order = frame.storage("particle order", entries * sizeof(std::uint64_t));
  add_dispatches(frame, "particle sort",
                 {{"view", view_uniform}, {"quads", quads}, {"order", order}}, order,
                 std::move(sorts));
  return {{"quads", quads}, {"order", order}};
}

}  // namespace

void Particles::want(const Extract& extract, const Assets& assets, TextureStream& stream,
                     Warnings& warnings) {
  clouds_ = gather_clouds(extract, assets, CloudChoice::all, warnings);
  alive_ = 0;
  for (const Cloud& cloud : clouds_) {
    alive_ += cloud.alive();
  }
  std::erase_if(clouds_, [](const Cloud& cloud) { return cloud.emitter.layer.has_value(); });
  kit_.want(clouds_, assets, stream);
  scheduler_ = extract.ticks.current().services().find<Scheduler>();
  warnings_ = &warnings;
}

Result<> Particles::advance(Frame& /*frame*/, const Fixtures& fixtures, const Scene& /*scene*/,
                            const TextureStream& stream, bool is_image, RenderStats& counted) {
  stream_ = &stream;
  blank_ = *fixtures.no_texture;
  is_image_ = is_image;
  counted.particles = static_cast<std::uint32_t>(std::min<double>(std::round(alive_), UINT32_MAX));
  return {};
}

Result<> Particles::prepare(Frame& frame, Features features, const Raster& raster) const {
  Pipelines& pipelines = frame.pipelines;
  const auto compile = [&](const ProgramKey& key, std::string_view entry) -> Result<> {
    ORRERY_TRY_ASSIGN(Program* const program, pipelines.program(key));
    return pipelines.kernel(*program, entry).transform([](rhi::Kernel) {});
  };
  for (const Cloud& cloud : clouds_) {
    const ProgramKey drawn{"particle.wgsl",
                           features.with(Feature::trails, cloud.file->points() > 1)};
    ORRERY_TRY_ASSIGN(Program* const program, pipelines.program(drawn));
    ORRERY_TRY(pipelines.pipeline(*program, raster));
    if (!frame.settings.compute) {
      continue;
    }
    ORRERY_TRY(compile(quads_program(cloud), "compute"));
    for (const std::string_view kernel : sort_kernels) {
      ORRERY_TRY(cloud.file->sort ? compile({"particle_sort.wgsl"}, kernel) : Result<>());
    }
  }
  return {};
}

Result<> Particles::add_to_scene(Frame& frame, const GpuView& view, const Inputs& lit,
                                 SceneImages& images) {
  if (clouds_.empty()) {
    return {};
  }
  // A pass cannot both test against the depths and read them, so one soft cloud decides for all.
  const bool soft =
      std::ranges::any_of(clouds_, [](const Cloud& cloud) { return cloud.file->softness > 0; });
  const Features features =
      images.features.with(Feature::compute, frame.settings.compute)
          .with(Feature::soft, soft)
          .with(Feature::mist, frame.settings.effects.has(RenderEffect::volumetric_fog));
  // They have no motion vectors, so they go in a picture of their own, which TAA does not see.
  const bool apart = frame.settings.antialiasing == Antialiasing::taa;
  Raster raster{
      .color = scene_format,
      .blend = apart ? rhi::Blend::over : rhi::Blend::over_zero_alpha,
      .samples = std::get<rhi::TextureDescriptor>(frame.graph.descriptor(images.color)).samples};
  if (!soft) {
    raster.depth = {scene_depth_format, rhi::Compare::greater_equal, false};
  }
  ORRERY_TRY(is_image_ ? Result<>() : prepare(frame, features, raster));

  const std::vector<const Cloud*> chosen =
      ParticleKit::choose(clouds_, view, true, *stream_, *warnings_);
  if (chosen.empty()) {
    return {};
  }
  std::vector<ParticleDraw> draws;
  for (const Cloud* cloud : chosen) {
    ORRERY_TRY_ASSIGN(draws.emplace_back(),
                      frame.settings.compute
                          ? kit_.start(frame.device, *cloud, *stream_, blank_)
                          : kit_.make(frame.device, *cloud, *stream_, blank_, view, scheduler_));
  }
  Inputs shared =
      frame.settings.compute ? add_quad_passes(frame, chosen, view, images.view, draws) : Inputs();
  const Resource depth = images.depth;
  shared.push_back({"depths", depth});
  shared.append_range(lit);
  const Resource color = apart ? frame.target("particle layer", scene_format, size_of(view))
                               : frame.graph.next(images.color);
  (apart ? images.particles : images.color) = color;
  frame.add("particles", shared, {color}, [=, &frame](rhi::Pass& pass) -> Result<> {
    pass.color = {frame.texture(color), apart ? std::optional(Color{0, 0, 0, 0}) : std::nullopt};
    if (!soft) {
      pass.depth = {.texture = frame.texture(depth), .clear = false};
    }
    for (const ParticleDraw& draw : draws) {
      ORRERY_TRY(draw.record(frame, pass, features, raster, shared));
    }
    return {};
  });
  return {};
}

}  // namespace orrery::detail
