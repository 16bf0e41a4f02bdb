#include <orrery/view/render/detail/passes.hpp>
#include <orrery/view/render/detail/text_layout.hpp>

namespace orrery::detail {

namespace {

Result<> add_meshes(Frame& frame, rhi::Pass& pass, rhi::Bindings view,
                    std::span<const MeshDraw> draws, std::uint32_t samples) {
  for (const MeshDraw& draw : draws) {
    PipelineKey key = draw.pipeline;
    key.samples = samples;
    ORRERY_TRY_ASSIGN(const rhi::Pipeline pipeline, frame.pipelines.get(key));
    pass.draws.push_back({.pipeline = pipeline,
                          .bindings = {view, draw.primitive->material},
                          .streams = {draw.mesh->vertices, frame.order},
                          .indices = draw.mesh->indices,
                          .first = draw.primitive->first_index,
                          .count = draw.primitive->index_count,
                          .first_instance = draw.first,
                          .instance_count = draw.count});
  }
  return {};
}

/// One triangle that covers the target.
Result<> add_cover(Frame& frame, rhi::Pass& pass, const PipelineKey& key, rhi::Bindings bindings) {
  ORRERY_TRY_ASSIGN(const rhi::Pipeline pipeline, frame.pipelines.get(key));
  pass.draws.push_back({.pipeline = pipeline, .bindings = {bindings}, .count = 3});
  return {};
}

/// Two triangles for each item.
template <class T>
Result<> add_quads(Frame& frame, rhi::Pass& pass, const PipelineKey& key, rhi::Bindings bindings,
                   StreamBuffer& stream, std::span<const T> items) {
  if (items.empty()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const rhi::Pipeline pipeline, frame.pipelines.get(key));
  ORRERY_TRY_ASSIGN(const rhi::Buffer buffer, stream.upload(frame.device, items));
  pass.draws.push_back({.pipeline = pipeline,
                        .bindings = {bindings},
                        .streams = {buffer},
                        .count = 6,
                        .instance_count = static_cast<std::uint32_t>(items.size())});
  return {};
}

}  // namespace

Result<rhi::Bindings> Frame::bind(Group group, std::vector<rhi::Binding> resources) {
  ORRERY_TRY_ASSIGN(bindings_.emplace_back(), pipelines.bind(group, std::move(resources)));
  return *bindings_.back();
}

Result<> Frame::submit() {
  for (const rhi::Pass& pass : passes) {
    draw_calls_ += static_cast<std::uint32_t>(pass.draws.size() + pass.dispatches.size());
  }
  return device.submit(std::exchange(passes, {}));
}

KeptTarget::KeptTarget(rhi::TextureDescriptor descriptor, rhi::TextureUsage usage)
    : descriptor_(std::move(descriptor)) {
  descriptor_.usage = usage;
}

Result<rhi::Texture> KeptTarget::at(rhi::Device& device, rhi::Size size, std::uint32_t samples) {
  if (!texture_ || descriptor_.size != size || descriptor_.samples != samples) {
    texture_ = {};
    descriptor_.size = size;
    descriptor_.samples = samples;
    ORRERY_TRY_ASSIGN(texture_, device.create_texture(descriptor_));
  }
  return *texture_;
}

Result<rhi::Texture> ShadowPasses::add(Frame& frame, const std::optional<Cascades>& cascades,
                                       const DrawLists& lists) {
  const std::uint32_t size = cascades ? cascades->size : 1;
  ORRERY_TRY_ASSIGN(const rhi::Texture maps, maps_.at(frame.device, {size, size}));
  for (std::uint32_t index = 0; cascades && index < cascade_count; ++index) {
    if (index == views_.size()) {
      views_.emplace_back("cascade", rhi::BufferUsage::uniform);
    }
    const bool has_casters = !lists.casters[index].empty();
    if (!std::exchange(has_casters_[index], has_casters) && !has_casters) {
      continue;
    }
    ORRERY_TRY_ASSIGN(const rhi::Buffer view,
                      views_[index].upload(frame.device, std::span(&cascades->views[index], 1)));
    ORRERY_TRY_ASSIGN(const auto bindings, frame.bind(Group::cascade, {view, frame.instances}));
    rhi::Pass pass{.label = format_text("cascade {}", index), .depth = {maps, index}};
    ORRERY_TRY(add_meshes(frame, pass, bindings, lists.casters[index], 1));
    frame.passes.push_back(std::move(pass));
  }
  return maps;
}

Result<rhi::Bindings> ScenePass::bind_camera(Frame& frame, const GpuView& view,
                                             const Lighting& lighting, rhi::Texture shadow_maps) {
  if (!shadow_sampler_) {
    ORRERY_TRY_ASSIGN(
        shadow_sampler_,
        frame.device.create_sampler({.label = "shadow", .compare = rhi::Compare::greater_equal}));
  }
  ORRERY_TRY_ASSIGN(const rhi::Buffer camera, view_.upload(frame.device, std::span(&view, 1)));
  ORRERY_TRY_ASSIGN(const rhi::Buffer lights,
                    lighting_.upload(frame.device, std::span(&lighting.uniform, 1)));
  return frame.bind(Group::camera,
                    {camera, frame.instances, lights, shadow_maps, *shadow_sampler_});
}

Result<rhi::Texture> ScenePass::add(Frame& frame, const GpuView& view, const Lighting& lighting,
                                    rhi::Texture shadow_maps, const DrawLists& lists,
                                    std::span<const GpuLine> lines) {
  const rhi::Size size{static_cast<std::uint32_t>(view.width),
                       static_cast<std::uint32_t>(view.height)};
  ORRERY_TRY_ASSIGN(const rhi::Texture color, color_.at(frame.device, size, frame.samples));
  ORRERY_TRY_ASSIGN(const rhi::Texture depth, depth_.at(frame.device, size, frame.samples));
  ORRERY_TRY_ASSIGN(const rhi::Bindings camera, bind_camera(frame, view, lighting, shadow_maps));

  rhi::Pass pass{.label = "scene", .color = {color}, .depth = {.texture = depth, .keep = false}};
  ORRERY_TRY(add_meshes(frame, pass, camera, lists.opaque, frame.samples));
  if (lighting.shows_sky()) {
    ORRERY_TRY(add_cover(frame, pass, {.program = Program::sky, .samples = frame.samples}, camera));
  } else {
    pass.color.clear = lighting.uniform.flat_color;
  }
  ORRERY_TRY(add_meshes(frame, pass, camera, lists.blended, frame.samples));
  ORRERY_TRY(add_quads(frame, pass, {.program = Program::line, .samples = frame.samples}, camera,
                       lines_, lines));
  frame.passes.push_back(std::move(pass));
  return color;
}

Result<rhi::Texture> ToneMapPass::add(Frame& frame, rhi::Texture scene, rhi::Size size) {
  const bool multisampled = frame.samples > 1;
  ORRERY_TRY_ASSIGN(const rhi::Texture picture, picture_.at(frame.device, size));
  ORRERY_TRY_ASSIGN(const rhi::Kernel kernel,
                    frame.pipelines.kernel(multisampled ? Program::resolve : Program::fxaa));
  ORRERY_TRY_ASSIGN(const rhi::Bindings bindings,
                    frame.bind(multisampled ? Group::resolve : Group::fxaa, {scene, picture}));
  constexpr std::uint32_t workgroup = 8;  // As in tone_map.wgsl.
  const rhi::Size workgroups{(size.width + workgroup - 1) / workgroup,
                             (size.height + workgroup - 1) / workgroup};
  frame.passes.push_back({.label = "tone map", .dispatches = {{kernel, {bindings}, workgroups}}});
  return picture;
}

Result<> DisplayPass::add(Frame& frame, rhi::Texture picture, std::span<const Text> texts,
                          const Renderer::Target& target) {
  rhi::Pass pass{.label = "display", .color = {target.texture}};
  ORRERY_TRY_ASSIGN(const rhi::Bindings bindings, frame.bind(Group::picture, {picture}));
  ORRERY_TRY(add_cover(frame, pass, {Program::copy, target.format}, bindings));
  if (!texts.empty()) {
    ORRERY_TRY(add_text(frame, pass, texts, target));
  }
  frame.passes.push_back(std::move(pass));
  return {};
}

Result<> DisplayPass::add_text(Frame& frame, rhi::Pass& pass, std::span<const Text> texts,
                               const Renderer::Target& target) {
  if (!atlas_) {
    ORRERY_TRY_ASSIGN(atlas_, GlyphAtlas::create(frame.device));
  }
  ORRERY_TRY_ASSIGN(const std::vector<GpuQuad> quads, lay_out(texts, target.size, *atlas_));
  ORRERY_TRY_ASSIGN(const rhi::Bindings bindings, frame.bind(Group::picture, {atlas_->texture()}));
  return add_quads(frame, pass, {Program::text, target.format}, bindings, quads_, std::span(quads));
}

}  // namespace orrery::detail
