#include <orrery/view/render/detail/passes.hpp>
#include <orrery/view/render/renderer.hpp>

#include <algorithm>
#include <bit>

namespace orrery {

namespace {

std::uint32_t shadow_map_size(rhi::Size picture, bool fine, bool hardware) {
  const std::uint32_t size = std::bit_ceil(std::clamp(picture.height * 3 / 2, 512U, 2048U));
  if (fine) {
    return size;
  }
  return hardware ? std::min(size, 1536U) : size / 2;
}

}  // namespace

struct Renderer::State {
  State(rhi::Device& gpu, Log log) : device(gpu), warnings(std::move(log)) {}

  Viewpoint find_viewpoint(const Extract& extract, rhi::Size size);

  rhi::Device& device;
  detail::Warnings warnings;
  detail::Pipelines pipelines{device};
  detail::MeshCache meshes{device, pipelines, warnings};
  detail::Instances instances;
  detail::StreamBuffer order{"draw order", rhi::BufferUsage::vertex};
  detail::ShadowPasses shadow_passes;
  detail::ScenePass scene_pass;
  detail::ToneMapPass tone_map_pass;
  detail::DisplayPass display_pass;
  detail::KeptTarget picture{{.label = "picture", .format = rhi::Format::rgba8}};
  RenderStats stats;
};

Viewpoint Renderer::State::find_viewpoint(const Extract& extract, rhi::Size size) {
  if (const std::optional<Viewpoint> chosen = detail::choose_camera(extract, warnings)) {
    return *chosen;
  }
  warnings.once(fail("no_camera", "the scene has no camera, so the view shows all of it")
                    .hint("Give an entity the component Camera.")
                    .error());
  return frame_bounds(instances.bounds(),
                      {.aspect = static_cast<float>(size.width) / static_cast<float>(size.height)});
}

Renderer::Renderer(rhi::Device& device, Log log)
    : state_(std::make_unique<State>(device, std::move(log))) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<> Renderer::draw(const Extract& extract, const Assets& assets, const Target& target,
                        const RenderOptions& options) {
  State& state = *state_;
  const bool fine = options.quality == Quality::fine;
  detail::Frame frame(state.device, state.pipelines);
  frame.samples = fine ? 4 : 1;
  ORRERY_TRY_ASSIGN(frame.instances,
                    state.instances.update(state.device, extract, assets, state.meshes));
  for (const detail::Batch& batch : state.instances.batches()) {
    state.meshes.want(assets, *batch.key.mesh);
  }
  ORRERY_TRY(
      state.meshes.bind_wanted(options.texture_budget, options.waits_for_textures.value_or(false)));
  // Each step is started as soon as it is ready, so the GPU works while the CPU prepares the next.
  ORRERY_TRY(frame.submit());

  const detail::Scene scene = detail::gather_scene(extract, state.warnings);
  const Viewpoint viewpoint =
      options.viewpoint ? *options.viewpoint : state.find_viewpoint(extract, target.size);
  const detail::GpuView view = detail::camera_view(viewpoint, target.size, extract.fraction);
  const detail::Lighting lighting =
      detail::light_scene(scene, view, viewpoint.camera, options.background,
                          shadow_map_size(target.size, fine, state.device.adapter().hardware));
  const detail::DrawLists lists =
      detail::list_draws(state.instances, view, lighting.cascades, options.cull);
  ORRERY_TRY_ASSIGN(frame.order, state.order.upload(state.device, std::span(lists.order)));

  ORRERY_TRY_ASSIGN(const rhi::Texture shadow_maps,
                    state.shadow_passes.add(frame, lighting.cascades, lists));
  ORRERY_TRY(frame.submit());
  ORRERY_TRY_ASSIGN(const rhi::Texture hdr,
                    state.scene_pass.add(frame, view, lighting, shadow_maps, lists, scene.lines));
  ORRERY_TRY_ASSIGN(const rhi::Texture picture, state.tone_map_pass.add(frame, hdr, target.size));
  ORRERY_TRY(state.display_pass.add(frame, picture, scene.texts, target));

  ORRERY_TRY(frame.submit());
  state.stats = lists.stats;
  state.stats.draw_calls = frame.draw_calls();
  state.stats.textures_loading = state.meshes.textures().loading();
  state.stats.texture_bytes = state.meshes.textures().bytes();
  return {};
}

Result<bool> Renderer::draw_to_window(const Extract& extract, const Assets& assets, rhi::Size size,
                                      const RenderOptions& options) {
  ORRERY_TRY_ASSIGN(const rhi::WindowFrame frame, state_->device.acquire(size));
  if (!frame.texture) {
    return false;
  }
  ORRERY_TRY(draw(extract, assets, {frame.texture, frame.format, size}, options));
  ORRERY_TRY(state_->device.present());
  return true;
}

Result<Image> Renderer::draw_to_image(const Extract& extract, const Assets& assets, rhi::Size size,
                                      const RenderOptions& options) {
  ORRERY_TRY_ASSIGN(const rhi::Texture picture, state_->picture.at(state_->device, size));
  RenderOptions still = options;
  still.quality = options.quality.value_or(Quality::fine);
  still.waits_for_textures = options.waits_for_textures.value_or(true);
  ORRERY_TRY(draw(extract, assets, {picture, rhi::Format::rgba8, size}, still));
  ORRERY_TRY_ASSIGN(std::vector<std::uint8_t> pixels, state_->device.read(picture));
  return Image{size.width, size.height, std::move(pixels)};
}

const RenderStats& Renderer::stats() const {
  return state_->stats;
}

}  // namespace orrery
