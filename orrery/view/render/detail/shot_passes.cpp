#include <orrery/view/render/detail/effects/caustics.hpp>
#include <orrery/view/render/detail/effects/choice.hpp>
#include <orrery/view/render/detail/effects/mist.hpp>
#include <orrery/view/render/detail/lighting.hpp>
#include <orrery/view/render/detail/local_lights.hpp>
#include <orrery/view/render/detail/overlay_passes.hpp>
#include <orrery/view/render/detail/scene_passes.hpp>
#include <orrery/view/render/detail/shadow_passes.hpp>
#include <orrery/view/render/detail/shot_passes.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace orrery::detail {
namespace {

/// A tier's size is for a picture about 1,000 pixels high.
std::uint32_t sun_shadow_size(const Frame& frame, rhi::Size picture) {
  const std::uint32_t scale = std::clamp(std::bit_ceil(picture.height * 3 / 2), 512U, 2048U);
  return std::min(frame.settings.sun_shadow_size * scale / 2048,
                  frame.device.adapter().max_texture_size / 2);
}

GpuView view_for(const Set& set, const Viewpoint& viewpoint, rhi::Size size, History& history) {
  const auto scaled = [&](std::uint32_t side) {
    return static_cast<std::uint32_t>(
        std::ceil(static_cast<float>(side) * set.frame.settings.scale));
  };
  // Its lens is that of the whole picture, whose sides are not rounded.
  GpuView view = camera_view(viewpoint, size);
  view.width = static_cast<float>(scaled(size.width));
  view.height = static_cast<float>(scaled(size.height));
  view.fraction = set.fraction;
  view.time = set.scene.seconds;
  return set.frame.settings.antialiasing == Antialiasing::taa
             ? history.begin(view, size, set.scene.ticks)
             : view;
}

/// The camera whose CameraLimits and PixelPerfect apply. A viewpoint that has left it is free.
Entity lens_of(const WorldView& world, const Shot& shot, rhi::Size size) {
  if (shot.camera || !world.has<Camera>(shot.lens)) {
    return shot.camera;
  }
  const Viewpoint own = fit_viewpoint(world, shot.lens, camera_viewpoint(world, shot.lens), size);
  const bool same =
      own.position == shot.viewpoint.position && own.camera.height == shot.viewpoint.camera.height;
  return same ? shot.lens : Entity();
}

class ShotBuilder {
 public:
  ShotBuilder(Set& set, const Viewpoint& viewpoint, rhi::Size size, ShotMemory& memory)
      : set_(set),
        frame_(set.frame),
        is_capture_(frame_.prefix == capture_prefix),
        view_(view_for(set, viewpoint, size, memory.history)),
        size_(size_of(view_)),
        frustum_(frustum_or_all(Frustum(view_, false))),
        lighting_(light_scene(set.scene, set.has_panorama, view_, set.background,
                              sun_shadow_size(frame_, size), has(RenderEffect::soft_shadows))),
        decals_(has(RenderEffect::decals) ? set.decals.seen(set.scene.decals, view_)
                                          : SeenDecals()),
        local_(choose_lights(set.scene.lights, view_, frame_.settings, decals_.reach,
                             lighting_.uniform)),
        images_{.view = frame_.uniform(view_),
                .features = Features()
                                .with(Feature::multisampled, samples_for(frame_.settings) > 1)
                                .with(Feature::decode, set.sprites.uses_srgb())},
        lister_{frame_,    set.instances, set.catalog,
                view_,     images_.view,  *set.fixtures.no_storage,
                set.counts},
        drawer_{frame_, set.instances, set.catalog, set.cuts, view_.eye},
        land_{frame_,       set.fixtures,    set.landscape,  view_,
              images_.view, drawer_.samples, set.land_counts} {}

  Result<SceneImages> build(ShotMemory& memory, const SpriteDraws& sprites) {
    ShadowAtlas sun = plan_sun_shadows();
    ShadowAtlas local = plan_local_shadows();
    ORRERY_TRY_ASSIGN(Inputs inputs, add_lights(memory));

    DrawList occluders{{Purpose::occluders, frustum_}};
    DrawList visible{{Purpose::visible, frustum_}};
    DrawList moving{{Purpose::moving, frustum_}};
    const bool has_prepass = frame_.settings.prepass &&
                             (!set_.landscape.empty() || lister_.may_find_occluders(frustum_));
    const bool has_motion = frame_.settings.antialiasing == Antialiasing::taa &&
                            (set_.instances.extent().flags & GpuBox::moving) != 0;
    std::vector<DrawList*> seen{&visible, &moving};
    seen.resize(has_motion ? 2 : 1);
    // Without a prepass to wait for, the camera's lists are made with the shadows'.
    std::vector<DrawList*> early = has_prepass ? std::vector{&occluders} : seen;
    for (ShadowAtlas* atlas : {&sun, &local}) {
      std::ranges::for_each(atlas->maps, [&](ShadowMap& map) { early.push_back(&map.casters); });
    }
    lister_.fill("cull", early);

    images_.depth = frame_.target("depth", scene_depth_format, size_, drawer_.samples);
    ORRERY_TRY(has_prepass ? cull_meshlets(occluders, {}) : Result<>());
    const Pyramid made = has_prepass ? add_prepass(occluders) : Pyramid();
    const Pyramid pyramid = set_.cull ? made : Pyramid();
    const LandDraws land = add_landscape(sun, pyramid, has_prepass);
    add_shadow_inputs(inputs, "sun_shadows", "sun_depths", sun);
    add_shadow_inputs(inputs, "local_shadows", "local_depths", local);
    if (has_prepass) {
      lister_.fill("cull visible", seen, pyramid);
    }
    ORRERY_TRY(cull_meshlets(visible, pyramid));
    if (has(RenderEffect::volumetric_fog)) {
      inputs.push_back(add_mist(frame_, set_.scene, view_, lighting_.uniform, inputs));
    }
    if (has(RenderEffect::caustics)) {
      inputs.append_range(add_caustics(set_.scene, local_, lister_, drawer_, land_));
    }
    add_scene(set_,
              {drawer_, view_, lighting_.uniform.flat_color, visible,
               lister_.list_blended(frustum_), land, sprites, inputs, has_prepass, is_capture_},
              images_);
    if (is_capture_) {
      return images_;
    }
    images_.has_edges = set_.instances.count() > 0 || !set_.landscape.empty() ||
                        set_.sprites.count() > 0 || !set_.scene.lines.empty();
    ORRERY_TRY(set_.particles.add_to_scene(frame_, view_, inputs, images_));
    set_.sheets.add_to_scene(frame_, view_, images_);
    ORRERY_TRY(has_motion ? add_motion(moving, memory) : Result<>());
    return images_;
  }

 private:
  [[nodiscard]] bool has(RenderEffect effect) const { return frame_.settings.effects.has(effect); }

  [[nodiscard]] Frustum frustum_or_all(const Frustum& frustum) const {
    return set_.cull ? frustum : Frustum();
  }

  /// A cascade that nothing reaches into gets no map.
  ShadowAtlas plan_sun_shadows() {
    if (!lighting_.cascades) {
      return {};
    }
    const Cascades& cascades = *lighting_.cascades;
    ShadowAtlas atlas{"sun shadows", MeshStage::sun_shadow, cascades.size};
    for (std::uint32_t index = 0; index < cascade_count; ++index) {
      const ListRequest request{Purpose::casters, frustum_or_all(cascades.casters[index])};
      if (!set_.landscape.empty() ||
          std::ranges::any_of(set_.instances.batches(), [&](const Batch& batch) {
            return request.may_hold(batch.extent.box());
          })) {
        atlas.maps.push_back({index,
                              frame_.uniform(cascades.views[index]),
                              cascades.used[index],
                              {request},
                              land_.ground(atlas.stage, request.frustum)});
      } else {
        lighting_.uniform.cascades[index].w = 0;
      }
    }
    return atlas;
  }

  ShadowAtlas plan_local_shadows() {
    const std::uint32_t size = frame_.settings.local_shadow_size;
    ShadowAtlas atlas{"local shadows", MeshStage::local_shadow, size};
    for (const auto& [number, view, casters, used] : local_.maps) {
      const ListRequest request{Purpose::casters, frustum_or_all(casters)};
      atlas.maps.push_back({number,
                            frame_.uniform(view),
                            used,
                            {request},
                            land_.ground(atlas.stage, request.frustum)});
    }
    return atlas;
  }

  /// Gives what the scene's pass draws, and adds the plants to the sun's maps.
  LandDraws add_landscape(ShadowAtlas& sun, const Pyramid& pyramid, bool has_prepass) {
    LandDraws draws;
    LandDraws leaves;
    std::vector<PlantList> lists{
        {.frustum = frustum_, .draws = &draws, .depth_draws = has_prepass ? &leaves : nullptr}};
    for (ShadowMap& map : sun.maps) {
      const auto [x, y, z, radius] = lighting_.uniform.cascades[map.number];
      lists.push_back({.frustum = map.casters.request.frustum,
                       .reach = length(Vec3{x, y, z}) + radius,
                       .draws = &map.land,
                       .nearest = map.number > 0 ? lighting_.cascades->ends[map.number - 1] : 0});
    }
    land_.add_plants(lists, pyramid);
    if (!leaves.empty()) {
      add_leaf_depth(leaves);
    }
    draws.append_range(land_.ground(MeshStage::opaque, frustum_));
    return draws;
  }

  void add_leaf_depth(const LandDraws& leaves) {
    const Resource depth = std::exchange(images_.depth, frame_.graph.next(images_.depth));
    const Inputs inputs = with_reads_of(leaves, {{"view", images_.view}});
    frame_.add("leaf depth", inputs, {depth}, [=, &frame = frame_](rhi::Pass& pass) {
      pass.depth = {.texture = frame.texture(depth), .clear = false};
      return record_land(frame, pass, leaves, inputs);
    });
  }

  void add_shadow_inputs(Inputs& inputs, std::string_view compared, std::string_view read,
                         const ShadowAtlas& atlas) const {
    const Input maps = atlas.maps.empty()
                           ? Input{compared, *set_.fixtures.no_shadows}
                           : Input{compared, add_shadows(drawer_, atlas, set_.render_textures)};
    inputs.push_back(maps);
    if (has(RenderEffect::soft_shadows)) {
      inputs.push_back({read, maps.source});
    }
  }

  /// Gives the inputs of shading.wgsl that wait for no list. It comes after the shadows are
  /// planned.
  Result<Inputs> add_lights(ShotMemory& memory) {
    GpuLighting& lighting = lighting_.uniform;
    lighting.decal_count = decals_.count;
    if (has(RenderEffect::volumetric_fog)) {
      plan_mist(lighting, set_.scene, view_, frame_.settings);
    }
    if (is_capture_) {
      lighting.exposure = 1;
      lighting.flat_color = {0, 0, 0, 0};
    }
    set_.lights += lighting.light_count;
    ORRERY_TRY(memory.lights.fill<GpuLight>(frame_.device, local_.lights, frame_.settings.compute));
    Inputs inputs{{"view", images_.view},
                  {"lighting", frame_.uniform(lighting)},
                  memory.lights.as("lights"),
                  {"shadow_sampler", *set_.fixtures.shadow_sampler}};
    inputs.append_range(set_.sky);
    const auto clusters_of = [&](std::string_view name, const std::string& pass,
                                 std::uint32_t count, const Inputs& own) {
      return frame_.settings.compute && count > 0
                 ? Input{name, add_clusters(frame_, pass, size_, own)}
                 : Input{name, *set_.fixtures.no_storage};
    };
    const Input clusters = clusters_of("clusters", "clusters", lighting.light_count, inputs);
    if (has(RenderEffect::decals)) {
      ORRERY_TRY(memory.decals.fill<Vec4>(frame_.device, decals_.words));
      GpuLighting as_lights = lighting;
      as_lights.light_count = decals_.count;
      Inputs own{{"lighting", frame_.uniform(as_lights)}, memory.decals.as("lights")};
      own.append_range(inputs);
      inputs.insert(inputs.end(),
                    {clusters_of("decal_clusters", "decal clusters", decals_.count, own),
                     memory.decals.as("decals"), set_.decals.images()});
    }
    inputs.push_back(clusters);
    if (has(RenderEffect::global_illumination)) {
      inputs.append_range(set_.irradiance->inputs_for(frame_, view_));
    }
    if (has(RenderEffect::reflection_probes)) {
      inputs.append_range(set_.reflectors->inputs_for(frame_, view_));
    }
    inputs.append_range(set_.render_textures);
    return inputs;
  }

  Result<> cull_meshlets(DrawList& list, const Pyramid& pyramid) {
    return set_.cull && has(RenderEffect::meshlets) ? set_.meshlets.cull(lister_, list, pyramid)
                                                    : Result<>();
  }

  Pyramid add_prepass(const DrawList& list) {
    const Resource depth = std::exchange(images_.depth, frame_.graph.next(images_.depth));
    const Inputs inputs = drawer_.inputs_for(list, {{"view", images_.view}});
    const LandDraws land = land_.ground(MeshStage::prepass, frustum_);
    frame_.add("prepass", inputs, {depth}, [=, drawer = drawer_](rhi::Pass& pass) -> Result<> {
      pass.depth = {drawer.frame.texture(depth)};
      ORRERY_TRY(drawer.draw(pass, MeshStage::prepass, list, inputs));
      return record_land(drawer.frame, pass, land, inputs);
    });
    return add_pyramid(frame_, "pyramid", images_.features, images_.view, depth);
  }

  /// Each pixel that it draws has this frame's stamp, which saves clearing all the others.
  Result<> add_motion(const DrawList& list, ShotMemory& memory) {
    constexpr std::uint32_t stamps = 2048;  // The whole numbers that a 16-bit float holds.
    ORRERY_TRY(memory.motion.fit(frame_.device,
                                 {"motion", rhi::TextureUsage::target, scene_format, size_}));
    images_.motion = frame_.graph.next(memory.motion.import_into(frame_));
    images_.motion_stamp = static_cast<float>(memory.motion_frames++ % stamps + 1);
    const Inputs inputs =
        drawer_.inputs_for(list, {{"view", images_.view},
                                  {"depths", images_.depth},
                                  {"stamp", frame_.uniform(images_.motion_stamp)}});
    frame_.add("motion", inputs, {images_.motion},
               [=, drawer = drawer_, images = images_](rhi::Pass& pass) {
                 pass.color = {drawer.frame.texture(images.motion)};
                 if (images.motion_stamp == 1) {
                   pass.color.clear = Color{0, 0, 0, 0};
                 }
                 pass.depth = {.texture = drawer.frame.texture(images.depth), .clear = false};
                 return drawer.draw(pass, MeshStage::motion, list, inputs);
               });
    return {};
  }

  Set& set_;
  Frame& frame_;
  bool is_capture_;
  GpuView view_;
  rhi::Size size_;
  Frustum frustum_;
  Lighting lighting_;
  SeenDecals decals_;
  LocalLights local_;
  SceneImages images_;
  Lister lister_;
  MeshDrawer drawer_;
  LandscapeShot land_;
};

}  // namespace

Result<Resource> add_shot(Set& set, const Shot& shot, rhi::Size size, ShotMemory& memory) {
  const Snapshot& world = set.extract.ticks.current();
  const Entity lens = lens_of(world, shot, size);
  Shot fitted = shot;
  fitted.viewpoint = fit_viewpoint(world, lens, shot.viewpoint, size);
  const SpriteView view{fitted.viewpoint, size, pixel_step(world, lens, shot.viewpoint, size),
                        set.cull, &set.extract};
  ORRERY_TRY_ASSIGN(SpriteDraws sprites, set.sprites.list(set.frame.device, memory.sprites, view,
                                                          *set.fixtures.no_texture));
  set.counts.instances += set.sprites.count();
  set.counts.triangles += std::uint64_t{2} * set.sprites.count();
  ORRERY_TRY_ASSIGN(const SceneImages images,
                    ShotBuilder(set, fitted.viewpoint, size, memory).build(memory, sprites));
  ORRERY_TRY_ASSIGN(const Resource picture,
                    develop(set.frame, set.fixtures, images, shot.post, memory.history));
  return add_shroud(set.frame, set.fixtures, set.extract.overlay.shroud, images, picture,
                    memory.shroud);
}

Result<Resource> add_capture(Set& set, const Viewpoint& viewpoint, std::uint32_t side,
                             ShotMemory& memory) {
  Frame& frame = set.frame;
  const QualitySettings usual = std::exchange(frame.settings, capture_settings(frame.settings));
  frame.prefix = capture_prefix;
  // What it draws is not counted.
  Set own = set;
  const Result<SceneImages> images =
      ShotBuilder(own, viewpoint, {side, side}, memory).build(memory, {});
  frame.prefix = {};
  frame.settings = usual;
  return images.transform([](const SceneImages& it) { return it.color; });
}

}  // namespace orrery::detail
