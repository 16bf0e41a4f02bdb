#include <orrery/view/render/detail/mesh_draws.hpp>

#include <algorithm>
#include <numeric>

namespace orrery::detail {
namespace {

/// Starts draws, and remembers each program's bindings for the rest of the pass.
class DrawStarter {
 public:
  DrawStarter(Frame& frame, Inputs inputs, rhi::Buffer order)
      : frame_(frame), inputs_(std::move(inputs)), order_(order) {
    inputs_.insert(inputs_.begin(), {"order", order});
  }

  Result<rhi::Draw> start(const PipelineKey& key, const GpuMesh& mesh,
                          const GpuPrimitive& primitive) {
    ORRERY_TRY_ASSIGN(Program* const program, frame_.pipelines.program(key.program));
    rhi::Bindings& bindings = bound_[program];
    if (!bindings) {
      ORRERY_TRY_ASSIGN(bindings, frame_.bind(*program, inputs_));
    }
    ORRERY_TRY_ASSIGN(const rhi::Pipeline pipeline,
                      frame_.pipelines.pipeline(*program, key.raster));
    return rhi::Draw{
        .pipeline = pipeline,
        .bindings = {bindings, *primitive.surface->bindings},
        .streams = {key.raster.streams_order ? order_ : mesh.vertices, mesh.vertices},
        .indices = key.raster.vertices == Vertices::positions ? mesh.depth_indices : mesh.indices};
  }

 private:
  Frame& frame_;
  Inputs inputs_;
  rhi::Buffer order_;
  std::map<const Program*, rhi::Bindings> bound_;
};

void add_direct(rhi::Pass& pass, rhi::Draw draw, IndexRun indices, IndexRun instances) {
  if (instances.count > 0) {
    draw.first = indices.first;
    draw.count = indices.count;
    draw.first_instance = instances.first;
    draw.instance_count = instances.count;
    pass.draws.push_back(draw);
  }
}

/// What reaches furthest from the eye, such as the ground, tends to be hidden by the rest. Drawing
/// it last saves shading it there.
std::vector<std::uint32_t> backdrops_last(std::span<const Batch> batches, Vec3 eye) {
  std::vector<std::uint32_t> order(batches.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t index) {
    const Bounds& bounds = batches[index].extent.bounds;
    const Vec3 reach = abs(bounds.center() - eye) + bounds.half_extents();
    return bounds.empty() ? 0 : dot(reach, reach);
  });
  return order;
}

}  // namespace

std::optional<PipelineKey> MeshDrawer::pipeline_for(MeshStage stage, const BatchKey& batch,
                                                    const GpuPrimitive& primitive) const {
  using enum MeshStage;
  const GpuSurface& surface = *primitive.surface;
  const bool solid = primitive.topology == rhi::Topology::triangles;
  const bool masked = surface.features.has(Feature::masked);
  const bool is_shadow = stage == sun_shadow || stage == local_shadow;
  if ((batch.translucent || surface.features.has(Feature::blended)) != (stage == blended) ||
      (is_shadow && !solid) || (stage == prepass && (masked || !solid))) {
    return {};
  }
  PipelineKey key{
      {"depth.wgsl", frame.features()},
      {.vertices = Vertices::positions,
       .streams_order = !frame.settings.compute,
       .topology = primitive.topology,
       // A single sheet casts a shadow with either face.
       .cull_back_faces = !surface.double_sided && (!is_shadow || (primitive.closed && !masked)),
       .clockwise = batch.mirrored,
       .depth = rhi::DepthState{scene_depth_format, rhi::Compare::greater_equal},
       .samples = is_shadow ? 1 : samples}};
  if (stage == opaque || stage == blended || (is_shadow && masked)) {
    key.raster.vertices = Vertices::mesh;
    // A line or a point faces no way, and so cannot be lit.
    key.program = {"mesh.wgsl",
                   surface.features.with(Feature::compute, frame.settings.compute)
                       .with(Feature::colored, primitive.colored)
                       .with(Feature::blended, stage == blended)
                       .with(Feature::unlit, !solid)
                       .with(Feature::shadow, is_shadow),
                   surface.shader};
  }
  key.program.features = key.program.features.with(Feature::skinned, batch.skinned);
  if (is_shadow) {
    // Clamping keeps casters far towards the sun.
    key.raster.depth = {.format = stage == sun_shadow ? sun_shadow_format : local_shadow_format,
                        .clamp = stage == sun_shadow,
                        .slope_bias = -0.5F};
  } else if (stage != prepass) {
    key.raster.color = scene_format;
  }
  if (stage == blended) {
    key.raster.blend =
        key.program.features.has(Feature::unlit) ? rhi::Blend::over : rhi::Blend::over_zero_alpha;
    key.raster.depth->write = false;
  } else if (stage == motion) {
    key.program.features = key.program.features.with(Feature::motion);
    key.raster.depth = {scene_depth_format, rhi::Compare::equal, false};
  }
  return key;
}

std::vector<PipelineKey> MeshDrawer::all_pipelines() const {
  using enum MeshStage;
  const QualitySettings& settings = frame.settings;
  const std::array stages{std::pair(opaque, true),
                          std::pair(blended, true),
                          std::pair(sun_shadow, true),
                          std::pair(prepass, settings.prepass),
                          std::pair(local_shadow, settings.local_shadow_maps > 0),
                          std::pair(motion, settings.antialiasing == Antialiasing::taa)};
  std::vector<PipelineKey> keys;
  for (const Batch& batch : instances.batches()) {
    for (const GpuPrimitive& primitive : batch.key.mesh->primitives) {
      for (const auto& [stage, used] : stages) {
        if (auto key = used ? pipeline_for(stage, batch.key, primitive) : std::nullopt) {
          keys.push_back(*std::move(key));
        }
      }
    }
  }
  return keys;
}

Inputs MeshDrawer::inputs_for(const DrawList& list, Inputs inputs) const {
  inputs.append_range(instances.inputs());
  inputs.insert(inputs.end(), {{"order", list.order}, {"draws", list.arguments}});
  return inputs;
}

Result<> MeshDrawer::draw(rhi::Pass& pass, MeshStage stage, const DrawList& list,
                          const Inputs& inputs) const {
  DrawStarter starter(frame, inputs, list.order ? frame.buffer(list.order) : frame.order_buffer());
  for (const std::uint32_t number : backdrops_last(instances.batches(), eye)) {
    const Batch& batch = instances.batches()[number];
    if (!list.request.may_hold(batch.extent.box())) {
      continue;
    }
    const GpuMesh& mesh = *batch.key.mesh;
    for (std::uint32_t index = 0; index < mesh.primitives.size(); ++index) {
      const GpuPrimitive& primitive = mesh.primitives[index];
      const std::optional<PipelineKey> key = pipeline_for(stage, batch.key, primitive);
      if (!key) {
        continue;
      }
      ORRERY_TRY_ASSIGN(rhi::Draw call, starter.start(*key, mesh, primitive));
      if (list.arguments) {
        call.arguments = frame.buffer(list.arguments);
        call.first = list.first_argument + catalog.first_parts[number] + index * mesh.level_count;
        call.count = mesh.level_count;
        pass.draws.push_back(call);
        continue;
      }
      for (std::uint32_t level = 0; level < mesh.level_count; ++level) {
        add_direct(pass, call, primitive.levels[level], list.runs[number][level]);
      }
    }
  }
  return {};
}

Result<> MeshDrawer::draw_layers(rhi::Pass& pass, std::span<const Layer> layers,
                                 const Inputs& inputs) const {
  DrawStarter starter(frame, inputs, frame.order_buffer());
  for (const auto& [batch, primitive, level, run] : layers) {
    const PipelineKey key = *pipeline_for(MeshStage::blended, batch->key, *primitive);
    ORRERY_TRY_ASSIGN(const rhi::Draw call, starter.start(key, *batch->key.mesh, *primitive));
    add_direct(pass, call, primitive->levels[level], run);
  }
  return {};
}

}  // namespace orrery::detail
