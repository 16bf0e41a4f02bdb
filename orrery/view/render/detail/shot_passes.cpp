#include <orrery/view/render/detail/color.hpp>
#include <orrery/view/render/detail/lighting.hpp>
#include <orrery/view/render/detail/local_lights.hpp>
#include <orrery/view/render/detail/overlay_passes.hpp>
#include <orrery/view/render/detail/shadow_passes.hpp>
#include <orrery/view/render/detail/shot_passes.hpp>

#include <algorithm>
#include <bit>

namespace orrery::detail {
namespace {

/// A tier's size is for a picture about 1,000 pixels high.
std::uint32_t sun_shadow_size(const Frame& frame, rhi::Size picture) {
  const std::uint32_t scale = std::clamp(std::bit_ceil(picture.height * 3 / 2), 512U, 2048U);
  return std::min(frame.settings.sun_shadow_size * scale / 2048,
                  frame.device.adapter().max_texture_size / 2);
}

GpuView view_for(const Set& set, const Shot& shot, rhi::Size size, History& history) {
  GpuView view = camera_view(shot.viewpoint, size);
  view.fraction = set.fraction;
  view.time = set.scene.seconds;
  return set.frame.settings.antialiasing == Antialiasing::taa ? history.begin(view, set.scene.ticks)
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
  ShotBuilder(Set& set, const Shot& shot, rhi::Size size, ShotMemory& memory)
      : set_(set),
        frame_(set.frame),
        size_(size),
        view_(view_for(set, shot, size, memory.history)),
        frustum_(frustum_or_all(Frustum(view_, false))),
        lighting_(light_scene(set.scene, set.has_panorama, view_, set.background,
                              sun_shadow_size(frame_, size))),
        local_(choose_lights(set.scene.lights, view_, frame_.settings, lighting_.uniform)),
        images_{.view = frame_.uniform(view_),
                .features = Features()
                                .with(Feature::multisampled, samples_for(frame_.settings) > 1)
                                .with(Feature::decode, set.sprites.uses_srgb())},
        lister_{frame_,    set.instances, set.catalog,
                view_,     images_.view,  *set.fixtures.no_storage,
                set.counts},
        drawer_{frame_, set.instances, set.catalog, samples_for(frame_.settings), view_.eye},
        land_{frame_,       set.fixtures,    set.landscape,  view_,
              images_.view, drawer_.samples, set.land_counts} {}

  Result<SceneImages> build(ShotMemory& memory, const SpriteDraws& sprites) {
    GpuTable& light_table = memory.lights;
    ORRERY_TRY(light_table.reserve(frame_.device, local_.lights.size() * sizeof(GpuLight),
                                   frame_.settings.compute));
    ORRERY_TRY(light_table.write<GpuLight>(frame_.device, 0, local_.lights));
    set_.lights += lighting_.uniform.light_count;
    ShadowAtlas sun = plan_sun_shadows();
    ShadowAtlas local = plan_local_shadows();
    Inputs inputs{{"view", images_.view},
                  {"lighting", frame_.uniform(lighting_.uniform)},
                  light_table.as("lights"),
                  {"shadow_sampler", *set_.fixtures.shadow_sampler}};
    inputs.append_range(set_.sky);
    inputs.push_back(add_clusters(inputs));
    inputs.append_range(set_.render_textures);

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
    const Pyramid pyramid = has_prepass ? add_prepass(occluders) : Pyramid();
    const LandDraws land = add_landscape(sun, set_.cull ? pyramid : Pyramid(), has_prepass);
    inputs.push_back(shadows_input("sun_shadows", sun));
    inputs.push_back(shadows_input("local_shadows", local));
    if (has_prepass) {
      lister_.fill("cull visible", seen, set_.cull ? pyramid : Pyramid());
    }
    add_scene(visible, land, inputs, sprites, !has_prepass);
    images_.has_edges = set_.instances.count() > 0 || !set_.landscape.empty() ||
                        set_.sprites.count() > 0 || !set_.scene.lines.empty();
    ORRERY_TRY(set_.particles.add_to_scene(frame_, view_, inputs, images_));
    set_.sheets.add_to_scene(frame_, view_, images_);
    ORRERY_TRY(has_motion ? add_motion(moving, memory) : Result<>());
    return images_;
  }

 private:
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
    for (const GpuView& view : local_.shadow_views) {
      const ListRequest request{Purpose::casters, frustum_or_all(Frustum(view, false))};
      atlas.maps.push_back({static_cast<std::uint32_t>(atlas.maps.size()),
                            frame_.uniform(view),
                            {.size = {size, size}},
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

  [[nodiscard]] Input shadows_input(std::string_view name, const ShadowAtlas& atlas) const {
    return atlas.maps.empty() ? Input{name, *set_.fixtures.no_shadows}
                              : Input{name, add_shadows(drawer_, atlas, set_.render_textures)};
  }

  Input add_clusters(Inputs inputs) {
    if (!frame_.settings.compute || local_.lights.empty()) {
      return {"clusters", *set_.fixtures.no_storage};
    }
    const rhi::Size tiles = divide_up(size_, tile_pixels);
    const Resource clusters =
        frame_.storage("clusters", sizeof(std::uint32_t) * tiles.width * tiles.height *
                                       slice_count * cluster_words);
    inputs.push_back({"clusters", clusters});
    frame_.add("clusters", inputs, {clusters}, [=, &frame = frame_](rhi::Pass& pass) {
      return frame.dispatch(pass, {"clusters.wgsl", frame.features()}, "compute", inputs, tiles);
    });
    return inputs.back();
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
    return lister_.add_pyramid(images_.features, {{"view", images_.view}, {"depths", depth}});
  }

  /// Opaque meshes, foliage, terrain, the sky, blended meshes, sprites and lines.
  void add_scene(const DrawList& list, const LandDraws& land, Inputs lit,
                 const SpriteDraws& sprites, bool clears_depth) {
    images_.color = frame_.target("scene", scene_format, size_, drawer_.samples);
    const Inputs inputs = with_reads_of(land, drawer_.inputs_for(list, std::move(lit)));
    const Raster behind{
        .color = scene_format,
        .depth = rhi::DepthState{scene_depth_format, rhi::Compare::greater_equal, false},
        .samples = drawer_.samples};
    const Features encoding =
        Features().with(Feature::decode, images_.features.has(Feature::decode));
    Color flat = lighting_.uniform.flat_color;
    if (encoding != Features()) {
      flat = {encode_srgb(flat.r), encode_srgb(flat.g), encode_srgb(flat.b), flat.a};
    }
    frame_.add(
        "scene", inputs, {images_.color, images_.depth},
        [=, drawer = drawer_, images = images_, layers = lister_.list_blended(frustum_),
         sky = lighting_.shows_sky(), lines = set_.lines,
         line_count =
             static_cast<std::uint32_t>(set_.scene.lines.size())](rhi::Pass& pass) -> Result<> {
          Frame& frame = drawer.frame;
          pass.color = {frame.texture(images.color), sky ? std::nullopt : std::optional(flat)};
          pass.depth = {.texture = frame.texture(images.depth), .clear = clears_depth};
          ORRERY_TRY(drawer.draw(pass, MeshStage::opaque, list, inputs));
          ORRERY_TRY(record_land(frame, pass, land, inputs));
          if (sky) {
            ORRERY_TRY_ASSIGN(pass.draws.emplace_back(),
                              frame.draw({{"sky.wgsl", encoding}, behind}, inputs, 3));
          }
          ORRERY_TRY(drawer.draw_layers(pass, layers, inputs));
          ORRERY_TRY(sprites.record(frame, pass, encoding, behind, images.view));
          if (line_count > 0) {
            Raster over = behind;
            over.vertices = Vertices::lines;
            over.blend = rhi::Blend::over;
            ORRERY_TRY_ASSIGN(pass.draws.emplace_back(),
                              frame.draw({{"line.wgsl", encoding}, over}, inputs, 6));
            pass.draws.back().streams = {lines};
            pass.draws.back().instance_count = line_count;
          }
          return {};
        });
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
  rhi::Size size_;
  GpuView view_;
  Frustum frustum_;
  Lighting lighting_;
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
                    ShotBuilder(set, fitted, size, memory).build(memory, sprites));
  ORRERY_TRY_ASSIGN(const Resource picture,
                    develop(set.frame, set.fixtures, images, shot.post, memory.history));
  return add_shroud(set.frame, set.fixtures, set.extract.overlay.shroud, images, picture,
                    memory.shroud);
}

}  // namespace orrery::detail
