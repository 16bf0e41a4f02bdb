#include <orrery/view/render/detail/lighting.hpp>
#include <orrery/view/render/detail/local_lights.hpp>
#include <orrery/view/render/detail/mesh_draws.hpp>
#include <orrery/view/render/detail/shot_passes.hpp>

#include <algorithm>
#include <bit>

namespace orrery::detail {
namespace {

/// A tier's size is for a picture about 1,000 pixels high.
std::uint32_t sun_shadow_size(const QualitySettings& settings, rhi::Size picture) {
  const std::uint32_t scale = std::clamp(std::bit_ceil(picture.height * 3 / 2), 512U, 2048U);
  return settings.sun_shadow_size * scale / 2048;
}

GpuView view_for(const Set& set, const Shot& shot, rhi::Size size, History& history) {
  GpuView view = camera_view(shot.viewpoint, size);
  view.fraction = set.fraction;
  view.time = set.scene.seconds;
  return set.frame.settings.antialiasing == Antialiasing::taa ? history.begin(view, set.scene.ticks)
                                                              : view;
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
                              sun_shadow_size(frame_.settings, size))),
        local_(choose_lights(set.scene.lights, view_, frame_.settings, lighting_.uniform)),
        images_{.view = frame_.uniform(view_),
                .features = Features().with(Feature::multisampled, samples_for(frame_.settings) > 1)},
        lister_{frame_, set.instances, set.catalog, view_, images_.view, *set.fixtures.no_storage, set.counts},
        drawer_{frame_, set.instances, set.catalog, samples_for(frame_.settings), view_.eye} {}

  Result<SceneImages> build(GpuTable& light_table) {
    ORRERY_TRY(light_table.reserve(frame_.device, local_.lights.size() * sizeof(GpuLight),
                                   frame_.settings.compute));
    ORRERY_TRY(light_table.write<GpuLight>(frame_.device, 0, local_.lights));
    set_.lights += lighting_.uniform.light_count;
    Inputs inputs{{"view", images_.view},
                  {"lighting", frame_.uniform(lighting_.uniform)},
                  light_table.as("lights"),
                  {"shadow_sampler", *set_.fixtures.shadow_sampler}};
    inputs.append_range(set_.sky);
    inputs.push_back(add_clusters(inputs));
    inputs.append_range(set_.render_textures);

    const std::vector<DrawList> early = lister_.list("cull", early_requests());
    std::span rest(early);
    const bool has_prepass = !rest.empty() && rest.front().request.purpose == Purpose::occluders;
    images_.depth = frame_.target("depth", scene_depth_format, size_, 1, drawer_.samples);
    Pyramid pyramid;
    if (has_prepass) {
      add_depth_pass("prepass", MeshStage::prepass, rest.front(), images_.view, images_.depth, 0);
      rest = rest.subspan(1);
      pyramid = lister_.add_pyramid(images_.features, {{"view", images_.view}, {"depths", images_.depth}});
      images_.depth = frame_.graph.next(images_.depth);
    }
    inputs.push_back(add_sun_shadows(rest));
    inputs.push_back(add_local_shadows(rest.last(local_.shadow_views.size())));

    std::vector<ListRequest> requests{{Purpose::visible, frustum_}};
    if (frame_.settings.antialiasing == Antialiasing::taa &&
        (set_.instances.extent().flags & GpuBox::moving) != 0) {
      requests.push_back({Purpose::moving, frustum_});
    }
    const std::vector<DrawList> late =
        lister_.list("cull visible", requests, set_.cull ? pyramid : Pyramid());
    add_scene(late.front(), std::move(inputs), !has_prepass);
    if (late.size() > 1) {
      add_motion(late.back());
    }
    return images_;
  }

 private:
  [[nodiscard]] Frustum frustum_or_all(const Frustum& frustum) const {
    return set_.cull ? frustum : Frustum();
  }

  /// The lists that need no depth buffer: any occluders, then the sun's casters, then the others'.
  [[nodiscard]] std::vector<ListRequest> early_requests() const {
    std::vector<ListRequest> requests;
    if (frame_.settings.prepass && set_.instances.count() > 0) {
      requests.push_back({Purpose::occluders, frustum_});
    }
    for (std::size_t index = 0; lighting_.cascades && index < cascade_count; ++index) {
      requests.push_back({Purpose::casters, frustum_or_all(lighting_.cascades->casters[index])});
    }
    for (const GpuView& view : local_.shadow_views) {
      requests.push_back({Purpose::casters, frustum_or_all(Frustum(view, false))});
    }
    return requests;
  }

  Input add_clusters(Inputs inputs) {
    if (!frame_.settings.compute || local_.lights.empty()) {
      return {"clusters", *set_.fixtures.no_storage};
    }
    const rhi::Size tiles = divide_up(size_, tile_pixels);
    const Resource clusters = frame_.storage(
        "clusters", sizeof(std::uint32_t) * tiles.width * tiles.height * slice_count * cluster_words);
    inputs.push_back({"clusters", clusters});
    frame_.add("clusters", inputs, {clusters}, [=, &frame = frame_](rhi::Pass& pass) {
      return frame.dispatch(pass, {"clusters.wgsl", frame.features()}, "compute", inputs, tiles);
    });
    return inputs.back();
  }

  void add_depth_pass(std::string name, MeshStage stage, const DrawList& list, Uniform view,
                      Resource target, std::uint32_t layer) {
    Inputs inputs = drawer_.inputs_for(list, set_.render_textures);
    inputs.push_back({"view", view});
    frame_.add(std::move(name), inputs, {target}, [=, drawer = drawer_](rhi::Pass& pass) {
      pass.depth = {drawer.frame.texture(target), layer};
      return drawer.draw(pass, stage, list, inputs);
    });
  }

  Resource add_shadow_maps(const std::string& name, MeshStage stage, Resource maps,
                           std::span<const GpuView> views, std::span<const DrawList> lists) {
    for (std::uint32_t index = 0; index < views.size(); ++index) {
      maps = index == 0 ? maps : frame_.graph.next(maps);
      add_depth_pass(format_text("{} {}", name, index), stage, lists[index],
                     frame_.uniform(views[index]), maps, index);
    }
    return maps;
  }

  Input add_sun_shadows(std::span<const DrawList> lists) {
    if (!lighting_.cascades) {
      return {"sun_shadows", *set_.fixtures.no_shadows};
    }
    const std::uint32_t size = lighting_.cascades->size;
    const Resource maps = frame_.target("sun shadows", sun_shadow_format, {size, size}, cascade_count);
    return {"sun_shadows",
            add_shadow_maps("cascade", MeshStage::sun_shadow, maps, lighting_.cascades->views, lists)};
  }

  Input add_local_shadows(std::span<const DrawList> lists) {
    if (lists.empty()) {
      return {"local_shadows", *set_.fixtures.no_shadows};
    }
    const std::uint32_t size = frame_.settings.local_shadow_size;
    // A power of two is never a multiple of 6, which GL would take for cube maps.
    const auto layers = std::bit_ceil(std::max(static_cast<std::uint32_t>(lists.size()), 2U));
    const Resource maps = frame_.target("local shadows", local_shadow_format, {size, size}, layers);
    return {"local_shadows",
            add_shadow_maps("shadow", MeshStage::local_shadow, maps, local_.shadow_views, lists)};
  }

  /// Opaque meshes, the sky, blended meshes and lines.
  void add_scene(const DrawList& list, Inputs lit, bool clears_depth) {
    images_.color = frame_.target("scene", scene_format, size_, 1, drawer_.samples);
    const Inputs inputs = drawer_.inputs_for(list, std::move(lit));
    const Raster behind{.color = scene_format,
                        .depth = rhi::DepthState{scene_depth_format, rhi::Compare::greater_equal, false},
                        .samples = drawer_.samples};
    frame_.add("scene", inputs, {images_.color, images_.depth},
               [=, drawer = drawer_, images = images_, layers = lister_.list_blended(frustum_),
                sky = lighting_.shows_sky(), flat = lighting_.uniform.flat_color, lines = set_.lines,
                line_count = static_cast<std::uint32_t>(set_.scene.lines.size())](rhi::Pass& pass) -> Result<> {
                 Frame& frame = drawer.frame;
                 pass.color = {frame.texture(images.color), flat};
                 pass.depth = {.texture = frame.texture(images.depth), .clear = clears_depth};
                 ORRERY_TRY(drawer.draw(pass, MeshStage::opaque, list, inputs));
                 if (sky) {
                   ORRERY_TRY_ASSIGN(pass.draws.emplace_back(), frame.draw({{"sky.wgsl"}, behind}, inputs, 3));
                 }
                 ORRERY_TRY(drawer.draw_layers(pass, layers, inputs));
                 if (line_count > 0) {
                   Raster over = behind;
                   over.vertices = Vertices::lines;
                   over.blend = rhi::Blend::over;
                   ORRERY_TRY_ASSIGN(pass.draws.emplace_back(), frame.draw({{"line.wgsl"}, over}, inputs, 6));
                   pass.draws.back().streams = {lines};
                   pass.draws.back().instance_count = line_count;
                 }
                 return {};
               });
  }

  void add_motion(const DrawList& list) {
    images_.motion = frame_.target("motion", scene_format, size_);
    const Inputs inputs = drawer_.inputs_for(list, {{"view", images_.view}, {"depths", images_.depth}});
    frame_.add("motion", inputs, {images_.motion}, [=, drawer = drawer_, images = images_](rhi::Pass& pass) {
      pass.color = {drawer.frame.texture(images.motion), Color{0, 0, 0, 0}};
      pass.depth = {.texture = drawer.frame.texture(images.depth), .clear = false};
      return drawer.draw(pass, MeshStage::motion, list, inputs);
    });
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
};

}  // namespace

Result<Resource> add_shot(Set& set, const Shot& shot, rhi::Size size, ShotMemory& memory) {
  ORRERY_TRY_ASSIGN(const SceneImages images, ShotBuilder(set, shot, size, memory).build(memory.lights));
  return develop(set.frame, set.fixtures, images, shot.post, memory.history);
}

}  // namespace orrery::detail
