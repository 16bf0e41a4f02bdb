#include <orrery/view/render/detail/effects/choice.hpp>
#include <orrery/view/render/detail/mesh_draws.hpp>

#include <algorithm>
#include <numeric>

namespace orrery::detail {
namespace {

constexpr bool is_for_shadows(MeshStage stage) {
  return stage == MeshStage::sun_shadow || stage == MeshStage::local_shadow;
}

constexpr bool is_for_lenses(MeshStage stage) {
  return stage == MeshStage::lens_fronts || stage == MeshStage::lens_backs;
}

bool is_see_through(const BatchKey& batch, const GpuPrimitive& primitive) {
  return batch.translucent || primitive.surface->features.has(Feature::blended);
}

/// A mesh with both kinds of primitive goes by its first.
CutPass cut_pass_of(const BatchKey& batch) {
  return is_see_through(batch, batch.mesh->primitives.front()) ? CutPass::transparent
                                                               : CutPass::opaque;
}

bool is_solid_in(const BatchKey& batch, std::uint8_t set, CutPass kind) {
  return batch.cut_set == set && batch.mesh->closed && cut_pass_of(batch) == kind;
}

/// Starts draws, and remembers each program's bindings for the rest of the pass.
class DrawStarter {
 public:
  DrawStarter(const MeshDrawer& drawer, MeshStage stage, Inputs inputs, rhi::Buffer order)
      : drawer_(drawer),
        frame_(drawer.frame),
        stage_(stage),
        inputs_(std::move(inputs)),
        order_(order) {
    inputs_.insert(inputs_.begin(), {{"cutters", Uniform()}, {"order", order}});
  }

  /// It has no pipeline if this stage does not draw the primitive.
  Result<rhi::Draw> start(const BatchKey& batch, const GpuPrimitive& primitive) {
    const std::optional<PipelineKey> key = drawer_.pipeline_for(stage_, batch, primitive);
    if (!key) {
      return rhi::Draw();
    }
    ORRERY_TRY_ASSIGN(Program* const program, frame_.pipelines.program(key->program));
    const Uniform cutters =
        batch.cut_set != 0 ? drawer_.cuts.carving(batch.cut_set, cut_pass(batch, primitive)).cutters
                           : Uniform();
    rhi::Bindings& bindings = bound_[{program, cutters.offset}];
    if (!bindings) {
      inputs_.front().source = cutters;
      ORRERY_TRY_ASSIGN(bindings, frame_.bind(*program, inputs_));
    }
    ORRERY_TRY_ASSIGN(const rhi::Pipeline pipeline,
                      frame_.pipelines.pipeline(*program, key->raster));
    const GpuMesh& mesh = *batch.mesh;
    return rhi::Draw{
        .pipeline = pipeline,
        .bindings = {bindings, *primitive.surface->bindings, *primitive.surface->layer_bindings},
        .streams = {key->raster.streams_order ? order_ : mesh.vertices, mesh.vertices},
        .indices = key->raster.vertices == Vertices::positions ? mesh.depth_indices : mesh.indices};
  }

 private:
  [[nodiscard]] CutPass cut_pass(const BatchKey& batch, const GpuPrimitive& primitive) const {
    if (stage_ == MeshStage::windings) {
      return cut_pass_of(batch);
    }
    return is_for_shadows(stage_)             ? CutPass::shadow
           : is_see_through(batch, primitive) ? CutPass::transparent
                                              : CutPass::opaque;
  }

  const MeshDrawer& drawer_;
  Frame& frame_;
  MeshStage stage_;
  Inputs inputs_;
  rhi::Buffer order_;
  std::map<std::pair<const Program*, std::uint32_t>, rhi::Bindings> bound_;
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

Result<> draw_batch(const MeshDrawer& drawer, DrawStarter& starter, rhi::Pass& pass,
                    const DrawList& list, std::uint32_t number) {
  const Batch& batch = drawer.instances.batches()[number];
  const GpuMesh& mesh = *batch.key.mesh;
  if (!list.request.may_hold(batch.extent.box())) {
    return {};
  }
  for (std::uint32_t index = 0; index < mesh.primitives.size(); ++index) {
    ORRERY_TRY_ASSIGN(rhi::Draw call, starter.start(batch.key, mesh.primitives[index]));
    for (std::uint32_t level = 0; call.pipeline && !list.arguments && level < mesh.level_count;
         ++level) {
      add_direct(pass, call, mesh.primitives[index].levels[level], list.runs[number][level]);
    }
    if (!call.pipeline || !list.arguments) {
      continue;
    }
    call.arguments = drawer.frame.buffer(list.arguments);
    call.first =
        list.first_argument + drawer.catalog.first_parts[number] + index * mesh.level_count;
    call.count = mesh.level_count;
    if (const auto split = list.meshlets.draws.find({number, index});
        split != list.meshlets.draws.end()) {
      rhi::Draw& pieces = pass.draws.emplace_back(call);
      pieces.indices = drawer.frame.buffer(list.meshlets.indices);
      pieces.arguments = drawer.frame.buffer(list.meshlets.arguments);
      pieces.first = split->second.first;
      pieces.count = split->second.count;
      ++call.first;
      --call.count;
    }
    if (call.count > 0) {
      pass.draws.push_back(call);
    }
  }
  return {};
}

ProgramKey program_for(const MeshDrawer& drawer, MeshStage stage, const GpuPrimitive& primitive) {
  using enum MeshStage;
  const GpuSurface& surface = *primitive.surface;
  const bool is_shaded = stage == opaque || stage == blended;
  if (!is_shaded && !is_for_lenses(stage) &&
      !(is_for_shadows(stage) && surface.features.has(Feature::masked))) {
    return {"depth.wgsl", drawer.frame.features()
                              .with(Feature::motion, stage == motion)
                              .with(Feature::winding, stage == windings)};
  }
  // A line or a point faces no way, and so cannot be lit.
  const bool solid = primitive.topology == rhi::Topology::triangles;
  Features features = surface.features.with(drawer.frame.features())
                          .with(Feature::colored, primitive.colored)
                          .with(Feature::blended, stage == blended)
                          .with(Feature::unlit, !solid)
                          .with(Feature::shadow, is_for_shadows(stage));
  if (is_shaded) {
    // Glass shows little of a shadow, so it takes the cheap kind.
    features =
        features.with(drawer.lit.without(Feature::penumbra, surface.layers.has(Feature::glass)))
            .with(stage == opaque ? drawer.targets : Features())
            .with(solid ? surface.layers.without(Feature::coated, !drawer.has_coatings)
                        : Features());
  } else if (is_for_lenses(stage)) {
    features = features.with(surface.layers.without(Feature::coated))
                   .with(Feature::lens)
                   .with(Feature::gloss, stage == lens_fronts);
  }
  return {"mesh.wgsl", features, surface.shader};
}

}  // namespace

MeshDrawer::MeshDrawer(Frame& its_frame, const Instances& its_instances, const Catalog& its_catalog,
                       const Cuts& its_cuts, Vec3 its_eye)
    : frame(its_frame),
      instances(its_instances),
      catalog(its_catalog),
      cuts(its_cuts),
      samples(samples_for(frame.settings)),
      eye(its_eye),
      lit(lit_features(frame.settings)),
      has_coatings(frame.settings.effects.has(RenderEffect::coatings)) {
  const bool is_deferred = frame.settings.effects.has(RenderEffect::deferred);
  targets = Features()
                .with(Feature::deferred, is_deferred)
                .with(Feature::gloss,
                      is_deferred || frame.settings.effects.has(RenderEffect::reflections));
}

std::optional<PipelineKey> MeshDrawer::pipeline_for(MeshStage stage, const BatchKey& batch,
                                                    const GpuPrimitive& primitive) const {
  using enum MeshStage;
  const GpuSurface& surface = *primitive.surface;
  const bool solid = primitive.topology == rhi::Topology::triangles;
  const bool has_holes = surface.features.has(Feature::masked) || batch.cut_set != 0;
  const bool is_shadow = is_for_shadows(stage);
  const bool is_lens = is_for_lenses(stage);
  if ((stage != windings && is_see_through(batch, primitive) != (stage == blended || is_lens)) ||
      (is_shadow && !solid) || (stage == prepass && (has_holes || !solid))) {
    return {};
  }
  PipelineKey key{
      program_for(*this, stage, primitive),
      {.streams_order = !frame.settings.compute,
       .topology = primitive.topology,
       // A single sheet casts a shadow with either face, and a cut solid with those that are left.
       .cull_back_faces = !surface.double_sided && (!is_shadow || (primitive.closed && !has_holes)),
       .clockwise = batch.mirrored != (stage == lens_backs),
       .depth = rhi::DepthState{scene_depth_format, rhi::Compare::greater_equal},
       .samples = is_shadow || is_lens || stage == windings ? 1 : samples}};
  Features& features = key.program.features;
  Raster& raster = key.raster;
  features = features.with(Feature::skinned, batch.skinned)
                 .with(Feature::cut, batch.cut_set != 0 && stage != motion);
  raster.vertices = key.program.file == "mesh.wgsl" ? Vertices::mesh : Vertices::positions;
  raster.more_colors = features.has(Feature::deferred) ? 3 : features.has(Feature::gloss) ? 2 : 0;
  if (is_shadow) {
    // Clamping keeps casters far towards the sun.
    raster.depth = {.format = stage == sun_shadow ? sun_shadow_format : local_shadow_format,
                    .clamp = stage == sun_shadow,
                    .slope_bias = -0.5F};
  } else if (stage != prepass) {
    raster.color = scene_format;
  }
  if (stage == blended) {
    raster.blend = features.has(Feature::unlit) ? rhi::Blend::over : rhi::Blend::over_zero_alpha;
    // What is seen through such glass is in its own colour, so its far parts must not cover it.
    raster.depth->write =
        surface.is_solid_glass && !batch.translucent && lit.has(Feature::refraction);
  } else if (stage == motion) {
    raster.depth = {scene_depth_format, rhi::Compare::equal, false};
  } else if (stage == windings) {
    raster.cull_back_faces = false;
    raster.blend = rhi::Blend::add;
    raster.depth.reset();
  }
  return key;
}

Raster MeshDrawer::behind_meshes() const {
  return {.color = scene_format,
          .depth = rhi::DepthState{scene_depth_format, rhi::Compare::greater_equal, false},
          .samples = samples};
}

PipelineKey MeshDrawer::cap_pipeline(CutPass kind) const {
  const bool blends = kind == CutPass::transparent;
  return {{"caps.wgsl", lit.with(Feature::blended, blends)},
          {.color = scene_format,
           .blend = blends ? rhi::Blend::over_zero_alpha : rhi::Blend::none,
           .depth = rhi::DepthState{scene_depth_format, rhi::Compare::greater_equal, !blends},
           .samples = samples}};
}

std::vector<PipelineKey> MeshDrawer::all_pipelines() const {
  using enum MeshStage;
  const QualitySettings& settings = frame.settings;
  const bool has_caustics = settings.effects.has(RenderEffect::caustics);
  std::vector<PipelineKey> keys;
  for (const Batch& batch : instances.batches()) {
    const bool has_caps = batch.key.cut_set != 0 && batch.key.mesh->closed;
    if (has_caps) {
      keys.push_back(cap_pipeline(cut_pass_of(batch.key)));
    }
    for (const GpuPrimitive& primitive : batch.key.mesh->primitives) {
      const bool is_lens = has_caustics && primitive.surface->layers.has(Feature::glass) &&
                           primitive.triangles(0) > 0;
      const std::array stages{std::pair(opaque, true),
                              std::pair(blended, true),
                              std::pair(sun_shadow, true),
                              std::pair(prepass, settings.prepass),
                              std::pair(local_shadow, settings.local_shadow_maps > 0),
                              std::pair(motion, settings.antialiasing == Antialiasing::taa),
                              std::pair(windings, has_caps),
                              std::pair(lens_fronts, is_lens),
                              std::pair(lens_backs, is_lens)};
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
  inputs.insert(inputs.end(), {{"order", list.order},
                               {"draws", list.arguments},
                               {"", list.meshlets.indices},
                               {"", list.meshlets.arguments}});
  return inputs;
}

Result<> MeshDrawer::draw(rhi::Pass& pass, MeshStage stage, const DrawList& list,
                          const Inputs& inputs) const {
  DrawStarter starter(*this, stage, inputs,
                      list.order ? frame.buffer(list.order) : frame.order_buffer());
  for (const std::uint32_t number : backdrops_last(instances.batches(), eye)) {
    ORRERY_TRY(draw_batch(*this, starter, pass, list, number));
  }
  return {};
}

Result<> MeshDrawer::draw_layers(rhi::Pass& pass, MeshStage stage, std::span<const Layer> layers,
                                 const Inputs& inputs) const {
  DrawStarter starter(*this, stage, inputs, frame.order_buffer());
  for (const Layer& layer : layers) {
    ORRERY_TRY_ASSIGN(const rhi::Draw call, starter.start(layer.batch->key, *layer.primitive));
    add_direct(pass, call, layer.primitive->levels[layer.level], layer.instances);
  }
  return {};
}

bool MeshDrawer::has_solids(std::uint8_t set, CutPass kind) const {
  return std::ranges::any_of(instances.batches(),
                             [&](const Batch& batch) { return is_solid_in(batch.key, set, kind); });
}

Result<> MeshDrawer::draw_windings(rhi::Pass& pass, std::uint8_t set, CutPass kind,
                                   const DrawList& list, const Inputs& inputs) const {
  DrawStarter starter(*this, MeshStage::windings, inputs,
                      list.order ? frame.buffer(list.order) : frame.order_buffer());
  for (std::uint32_t number = 0; number < instances.batches().size(); ++number) {
    ORRERY_TRY(is_solid_in(instances.batches()[number].key, set, kind)
                   ? draw_batch(*this, starter, pass, list, number)
                   : Result<>());
  }
  return {};
}

}  // namespace orrery::detail
