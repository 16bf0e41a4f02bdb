#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/view/render/detail/custom_passes.hpp>
#include <orrery/view/render/detail/display.hpp>
#include <orrery/view/render/detail/effects/choice.hpp>
#include <orrery/view/render/detail/effects/preparation.hpp>
#include <orrery/view/render/detail/effects/probes.hpp>
#include <orrery/view/render/detail/lighting.hpp>
#include <orrery/view/render/detail/mesh_draws.hpp>
#include <orrery/view/render/detail/overlay_passes.hpp>
#include <orrery/view/render/detail/screen_text.hpp>
#include <orrery/view/render/detail/shot_passes.hpp>
#include <orrery/view/render/detail/sky.hpp>
#include <orrery/view/render/detail/texture_needs.hpp>
#include <orrery/view/render/renderer.hpp>
#include <orrery/world/ecs/query.hpp>

#include <algorithm>

namespace orrery {

namespace {

constexpr std::size_t frames_in_flight = 2;
constexpr int frames_to_settle = 12;
constexpr int frames_to_upscale = 32;
/// A camera's history and texture go once this many frames have done without it.
constexpr std::uint64_t idle_camera_frames = 32;

/// One call of the renderer.
struct Order {
  const Extract& extract;
  const Assets& assets;
  Renderer::Target target;
  const RenderOptions& options;
  bool is_image = false;
};

QualitySettings settings_of(const Order& order, const rhi::AdapterInfo& adapter) {
  const RenderOptions& options = order.options;
  QualitySettings settings = settings_for(options.quality.value_or(Quality::high), adapter);
  const bool usual_image = order.is_image && !options.quality && settings.compute;
  const Antialiasing wanted =
      options.antialiasing.value_or(usual_image ? Antialiasing::msaa : settings.antialiasing);
  if (wanted != Antialiasing::msaa || adapter.multisampling) {
    settings.antialiasing = wanted;
  }
  if (!options.antialiasing && is_flat(order.extract.ticks.current())) {
    settings.antialiasing = Antialiasing::none;
  }
  if (usual_image) {
    settings.lod_pixels /= 4;
  }
  return settings;
}

}  // namespace

struct Renderer::State {
  State(rhi::Device& gpu, Log log) : device(gpu), warnings(std::move(log)) {}

  Result<> draw(const Order& order);
  Result<> add_frame(const Order& order, RenderStats& counted);
  std::vector<detail::Shot> find_shots(const Order& order, const detail::Scene& scene);
  /// It also chooses the effects, which depend on them.
  Result<> load_meshes(const Order& order, const detail::Scene& scene, RenderStats& counted);
  Result<rhi::Texture> load_textures(const Order& order, const detail::Scene& scene,
                                     std::span<const detail::Shot> shots);
  Result<> add_shots(const Order& order, detail::Set& set, std::span<const detail::Shot> shots);
  Result<> submit(std::vector<rhi::Pass> passes, RenderStats counted, double start);

  /// Images have their own, so that taking one leaves a window's history as it was.
  detail::ShotMemory& memory_of(const Order& order, const detail::Shot& shot) {
    detail::ShotMemory& memory = memories[{order.is_image, shot.camera}];
    memory.used_in = frames;
    return memory;
  }
  [[nodiscard]] std::uint64_t loads() {
    return pipelines.compilations() + meshes.uploads() + materials.stream().uploads() +
           landscape.uploads() + meshlets.uploads();
  }

  rhi::Device& device;
  detail::Warnings warnings;
  detail::Pipelines pipelines{device, warnings};
  std::optional<detail::Fixtures> fixtures;
  detail::MaterialCache materials{device, pipelines, warnings};
  detail::MeshCache meshes{device, materials, warnings};
  detail::Instances instances;
  detail::SpriteDrawer sprites{materials.stream(), warnings};
  detail::Particles particles;
  detail::Landscape landscape{meshes, materials, warnings};
  detail::Catalog catalog;
  detail::Cuts cuts;
  detail::Decals decals;
  detail::Meshlets meshlets;
  detail::RayScene rays;
  std::array<detail::Probes, 2> probes;  ///< For frames, and for images.
  /// What the pipelines were last compiled ahead for.
  std::optional<std::pair<std::uint64_t, QualitySettings>> prepared;
  detail::SkyLight sky;
  std::map<std::pair<bool, Entity>, detail::ShotMemory> memories;
  detail::StreamBuffer lines{"lines", rhi::BufferUsage::vertex};
  detail::Sheets sheets;
  detail::KeptTexture picture;
  detail::CustomPasses custom_passes;
  detail::Frame frame{device, pipelines};
  std::uint64_t frames = 0;
  RenderStats stats;
  rhi::GpuScheduler scheduler{device};
  rhi::GpuScope scope{scheduler, frames_in_flight};
  rhi::GpuScope guest_scope{scheduler};
};

Result<> Renderer::State::draw(const Order& order) {
  ORRERY_TRY(scope.make_room());
  const double start = wall_seconds();
  const std::uint64_t loads_before = loads();
  ++frames;
  std::erase_if(memories, [&](const auto& kept) {
    return kept.second.used_in + idle_camera_frames < frames;
  });
  frame.begin(settings_of(order, device.adapter()));
  RenderStats counted{.quality = frame.settings.compute
                                     ? order.options.quality.value_or(Quality::high)
                                     : Quality::compatibility};
  const Result<> drawn = add_frame(order, counted).and_then([&]() -> Result<> {
    ORRERY_TRY_ASSIGN(std::vector<rhi::Pass> passes, frame.finish());
    counted.loading = loads() != loads_before;
    return submit(std::move(passes), std::move(counted), start);
  });
  if (!drawn) {
    sky.doubt();
    landscape.doubt();
    decals.doubt();
    rays.doubt();
    probes = {};
    memories.clear();
  }
  return drawn;
}

Result<> Renderer::State::add_frame(const Order& order, RenderStats& counted) {
  if (!fixtures) {
    ORRERY_TRY_ASSIGN(fixtures, detail::Fixtures::create(device));
  }
  detail::Scene scene = detail::gather_scene(order.extract, warnings);
  ORRERY_TRY(load_meshes(order, scene, counted));
  if (scene.shows_stats || order.options.shows_stats) {
    scene.texts.push_back({.text = stats.to_text(),
                           .anchor = {1, 0},
                           .offset = {-12, 8},
                           .size = 15,
                           .align = Align::right});
  }
  const std::vector<detail::Shot> shots = find_shots(order, scene);
  sheets.want(order.options.interface, materials.stream(), order.assets);
  ORRERY_TRY_ASSIGN(const rhi::Texture panorama, load_textures(order, scene, shots));
  const auto [width, height] = order.target.size;
  ui::Drawing labels =
      detail::draw_texts(scene.texts, {static_cast<float>(width), static_cast<float>(height)});
  std::vector<ui::Mark>& marks = labels.sheets.front().marks;
  marks.insert_range(marks.begin(), detail::bar_marks(order.extract, shots, order.target.size));
  ORRERY_TRY(sheets.prepare(device, *fixtures, materials.stream(), order.extract, labels));

  ORRERY_TRY(
      particles.advance(frame, *fixtures, scene, materials.stream(), order.is_image, counted));
  ORRERY_TRY(instances.add_skinning(frame, shots, order.target.size, order.extract.fraction));

  ORRERY_TRY(landscape.prepare(frame, *fixtures, scene));
  detail::Set set{frame,
                  *fixtures,
                  instances,
                  catalog,
                  scene,
                  sheets,
                  order.extract,
                  sprites,
                  particles,
                  landscape,
                  cuts,
                  decals,
                  meshlets,
                  order.extract.fraction,
                  order.options.cull,
                  order.options.background,
                  static_cast<bool>(panorama)};
  ORRERY_TRY_ASSIGN(set.sky, sky.add(frame, *fixtures, sky_of(scene, set.has_panorama), panorama,
                                     !instances.batches().empty() || !landscape.empty() ||
                                         frame.settings.effects != RenderEffects()));
  ORRERY_TRY_ASSIGN(set.lines, lines.upload<detail::GpuLine>(device, scene.lines));
  ORRERY_TRY(decals.prepare(frame, *fixtures, materials.stream()));
  ORRERY_TRY(probes[order.is_image ? 1 : 0].update(
      set, rays, shots, order.target.size, materials.stream().uploads() + landscape.uploads(),
      order.is_image || order.options.stands_alone));
  ORRERY_TRY(add_shots(order, set, shots));

  counted.instances = instances.count();
  counted.instances_sent = instances.sent();
  instances.count_skins(counted);
  counted.visible_instances = set.counts.instances;
  counted.triangles = set.counts.triangles + set.land_counts.triangles;
  counted.terrain_chunks = set.land_counts.patches;
  counted.foliage = set.land_counts.plants;
  counted.lights = set.lights;
  counted.textures_loading = materials.stream().loading();
  counted.texture_bytes = materials.stream().bytes();
  return {};
}

Result<> Renderer::State::load_meshes(const Order& order, const detail::Scene& scene,
                                      RenderStats& counted) {
  const detail::EffectChooser chooser{counted.quality, device.adapter(), order.options};
  const bool same_assets = meshes.use(order.assets);
  pipelines.use(order.assets, !same_assets);
  if (!same_assets) {
    instances.forget();
  }
  cuts.sort_receivers(order.extract.ticks.current(),
                      chooser.reason_against(RenderEffect::cuts).empty(), warnings);
  ORRERY_TRY(instances.update(device, frame.settings, order.extract, order.assets, meshes, cuts,
                              order.is_image));
  cuts.place_cutters(frame, scene, instances, warnings);
  counted.effects = chooser.choose(frame.settings, order.extract, scene, instances, warnings);
  counted.scale = frame.settings.scale;
  ORRERY_TRY(meshlets.update(
      device, instances, !order.is_image && frame.settings.effects.has(RenderEffect::meshlets)));
  ORRERY_TRY(frame.settings.gpu_culling ? catalog.update(device, instances) : Result<>());
  // Nothing is compiled later because a mesh comes into view, or first moves or casts a shadow.
  const std::pair wanted(instances.arrangement(), frame.settings);
  if (order.is_image || std::exchange(prepared, wanted) == wanted) {
    return {};
  }
  const detail::MeshDrawer drawer{frame, instances, catalog, cuts};
  return compile_ahead(drawer, order.extract.ticks.current().services().find<Scheduler>());
}

std::vector<detail::Shot> Renderer::State::find_shots(const Order& order,
                                                      const detail::Scene& scene) {
  std::vector<detail::Shot> shots =
      gather_shots(order.extract, scene, order.options.viewpoint, order.options.camera, warnings);
  if (shots.empty() || shots.back().texture) {
    warnings.once(fail("no_camera", "the scene has no camera, so the view shows all of it")
                      .hint("Give an entity the component Camera.")
                      .error());
    const auto [width, height] = order.target.size;
    const float aspect = static_cast<float>(width) / static_cast<float>(height);
    const Viewpoint all =
        frame_scene(order.extract.ticks.current(), instances.extent().bounds, aspect);
    shots.push_back({{}, all, scene.post});
  }
  return shots;
}

/// Gives the sky's panorama, if it has one and that has arrived.
Result<rhi::Texture> Renderer::State::load_textures(const Order& order, const detail::Scene& scene,
                                                    std::span<const detail::Shot> shots) {
  detail::MaterialCache::Conditions conditions{
      order.options.texture_budget, order.options.waits_for_textures.value_or(order.is_image),
      frame.settings.anisotropy, *fixtures->no_texture};
  for (const detail::Shot& shot : shots) {
    if (shot.texture) {
      detail::KeptTexture& kept = memory_of(order, shot).render_texture;
      const std::string name(shot.texture->name.view());
      ORRERY_TRY(kept.fit(device, {name,
                                   rhi::TextureUsage::target,
                                   rhi::Format::rgba8_srgb,
                                   {shot.texture->width, shot.texture->height}}));
      conditions.render_textures[name] = kept.texture();
    }
  }
  want_materials(materials, order.assets, instances, shots, order.target.size);
  particles.want(order.extract, order.assets, materials.stream(), warnings);
  decals.want(frame.settings.effects.has(RenderEffect::decals)
                  ? scene.decals
                  : std::span<const detail::Placed<Decal>>(),
              order.assets, materials.stream(), warnings);
  ORRERY_TRY(landscape.want(device, order.extract, order.assets));
  const detail::TextureStream::Key panorama(
      scene.environment ? scene.environment->sky_texture.path.view() : "",
      detail::TextureStream::Use::color);
  if (!panorama.first.empty()) {
    materials.stream().want(order.assets, panorama);
  }
  // Meshes and TAA know only light.
  sprites.want_images(order.extract, order.assets,
                      instances.count() == 0 && landscape.empty() &&
                          frame.settings.antialiasing != Antialiasing::taa);
  ORRERY_TRY(materials.bind_wanted(conditions));
  return panorama.first.empty() ? rhi::Texture() : materials.stream().find(panorama).texture;
}

Result<> Renderer::State::add_shots(const Order& order, detail::Set& set,
                                    std::span<const detail::Shot> shots) {
  // Those for textures come first.
  std::size_t textures = 0;
  for (; shots[textures].texture; ++textures) {
    set.render_textures.push_back(
        {"", memory_of(order, shots[textures]).render_texture.import_into(frame)});
  }
  for (std::size_t index = 0; index < textures; ++index) {
    auto& target = std::get<detail::Resource>(set.render_textures[index].source);
    detail::Panel panel{.area = {.size = frame.size_of(target)}};
    ORRERY_TRY_ASSIGN(panel.picture,
                      add_shot(set, shots[index], panel.area.size, memory_of(order, shots[index])));
    target = add_display(frame, "render texture", target, {&panel, 1});
  }
  std::vector<detail::Panel> panels;
  for (const detail::Shot& shot : shots.subspan(textures)) {
    const rhi::Rect area = detail::area_of(shot.viewport, order.target.size);
    if (area.size.width > 0 && area.size.height > 0 && order.options.layer != UiLayer::alone) {
      ORRERY_TRY_ASSIGN(const auto shown, add_shot(set, shot, area.size, memory_of(order, shot)));
      ORRERY_TRY_ASSIGN(const auto finished, custom_passes.draw_over(frame, shown, shot.viewpoint));
      panels.push_back({finished, area});
    }
  }
  const auto& [texture, format, size] = order.target;
  const detail::Resource target =
      frame.import(texture, {"target", rhi::TextureUsage::target, format, size});
  const UiLayer layer = order.options.layer;
  add_display(frame, "display", target, panels,
              layer == UiLayer::off ? std::nullopt
                                    : sheets.add_layer(frame, size, layer == UiLayer::alone));
  return {};
}

Result<> Renderer::State::submit(std::vector<rhi::Pass> passes, RenderStats counted, double start) {
  std::vector<std::string> copiers;  // The pass of each copy.
  for (const rhi::Pass& pass : passes) {
    copiers.insert(copiers.end(), pass.copies.size(), pass.label);
    counted.draw_calls += static_cast<std::uint32_t>(pass.draws.size());
    counted.dispatches += static_cast<std::uint32_t>(pass.dispatches.size());
  }
  // The task's end fills in the rest, and cannot come before the line after the submission.
  const auto record = std::make_shared<RenderStats>(std::move(counted));
  const auto done = [this, record, copiers,
                     batches = instances.batches().size()](rhi::TaskResult result) {
    detail::Counts counts{record->visible_instances, record->triangles};
    detail::LandCounts land;
    stats = std::move(*record);
    stats.triangles = 0;
    for (std::size_t index = 0; index < result.copies.size(); ++index) {
      if (copiers[index] == detail::scatter_pass) {
        add_scattered(land, result.copies[index]);
      } else if (copiers[index] == detail::meshlet_pass) {
        detail::add_meshlet_counts(stats, result.copies[index]);
      } else if (!copiers[index].starts_with(detail::capture_prefix)) {
        add_counts(counts, result.copies[index], batches);
      }
    }
    stats.visible_instances = counts.instances;
    stats.triangles += counts.triangles + land.triangles;
    stats.foliage += land.plants;
    stats.gpu_seconds = result.seconds;
    stats.passes = std::move(result.passes);
  };
  ORRERY_TRY(scope.submit({std::move(passes), true, done}));
  record->cpu_seconds = wall_seconds() - start;
  return {};
}

Renderer::Renderer(rhi::Device& device, Log log)
    : state_(std::make_unique<State>(device, std::move(log))) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<> Renderer::draw(const Extract& extract, const Assets& assets, const Target& target,
                        const RenderOptions& options) {
  return state_->draw({extract, assets, target, options});
}

Result<> Renderer::finish() {
  return state_->scope.join();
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
  State& state = *state_;
  ORRERY_TRY(state.picture.fit(state.device,
                               {"picture", rhi::TextureUsage::target, rhi::Format::rgba8, size}));
  std::erase_if(state.memories, [](const auto& kept) { return kept.first.first; });
  state.probes.back() = {};
  const Order order{
      extract, assets, {state.picture.texture(), rhi::Format::rgba8, size}, options, true};
  // The overlay shows the frame before its own.
  const bool has_overlay =
      options.shows_stats || Query<With<StatsOverlay>>(extract.ticks.current()).count() > 0;
  const auto frames_needed = [&, &settings = state.frame.settings] {
    if (settings.antialiasing == Antialiasing::taa) {
      return settings.scale < 1 ? frames_to_upscale : frames_to_settle;
    }
    return has_overlay ? 3 : 1;
  };
  int count = 0;
  do {
    ORRERY_TRY(state.draw(order));
    ORRERY_TRY(finish());
  } while (++count < frames_needed());
  ORRERY_TRY_ASSIGN(std::vector<std::uint8_t> pixels, state.device.read(state.picture.texture()));
  return Image{size.width, size.height, std::move(pixels)};
}

Result<Image> Renderer::draw_and_read(const Extract& extract, const Assets& assets, rhi::Size size,
                                      const RenderOptions& options) {
  State& state = *state_;
  ORRERY_TRY(state.picture.fit(state.device,
                               {"picture", rhi::TextureUsage::target, rhi::Format::rgba8, size}));
  ORRERY_TRY(draw(extract, assets, {state.picture.texture(), rhi::Format::rgba8, size}, options));
  ORRERY_TRY(finish());
  ORRERY_TRY_ASSIGN(std::vector<std::uint8_t> pixels, state.device.read(state.picture.texture()));
  return Image{size.width, size.height, std::move(pixels)};
}

void Renderer::add_pass(CustomPass pass) {
  state_->custom_passes.add(std::move(pass));
}

rhi::GpuScope& Renderer::guest_tasks() {
  return state_->guest_scope;
}

const RenderStats& Renderer::stats() const {
  return state_->stats;
}

Value Renderer::graph() const {
  return state_->frame.dump();
}

std::vector<Error> Renderer::shader_problems() const {
  return state_->pipelines.problems();
}

}  // namespace orrery
