#include <orrery/view/render/detail/effects/caustics.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

constexpr std::uint32_t caustic_cell = 256;

/// caustics.wgsl
struct GpuCaustics {
  struct alignas(16) Caustic {
    ClipRows projection;
    std::int32_t light = 0;
  };

  std::array<Caustic, 8> list;
  std::uint32_t count = 0;
};

/// One instance with glass in it, and then one light on that.
struct LitGlass {
  const Batch* batch = nullptr;
  std::uint32_t entry = 0;
  Vec3 center;
  float radius = 0;
  std::int32_t light = -1;
  const PlacedLight* spot = nullptr;
};

bool is_glass(const GpuPrimitive& primitive) {
  return primitive.surface->layers.has(Feature::glass) &&
         primitive.topology == rhi::Topology::triangles;
}

bool shines_on(const PlacedLight& spot, const LitGlass& glass) {
  const Vec3 offset = glass.center - spot.position;
  const float distance = length(offset);
  return distance > 1.2F * glass.radius && distance - glass.radius < spot.range &&
         std::acos(std::clamp(dot(offset, spot.direction) / distance, -1.0F, 1.0F)) <
             spot.angle.value_or(0) + std::asin(glass.radius / distance);
}

std::vector<LitGlass> find_lit_glass(const Scene& scene, const LocalLights& local,
                                     const Lister& lister) {
  const Frustum frustum(lister.view, false);
  std::vector<LitGlass> found;
  for (const Batch& batch : lister.instances.batches()) {
    if (std::ranges::none_of(batch.key.mesh->primitives, is_glass)) {
      continue;
    }
    each_passing(
        batch, {Purpose::casters}, [&](const Page& page, std::uint32_t slot, std::uint32_t entry) {
          const GpuBox& box = page.boxes[slot];
          const float tight =
              batch.key.skinned ? Bounds::far : 1.1F * batch.key.mesh->radius * box.scale;
          LitGlass glass{&batch, entry, box.center, std::min(length(box.half), tight)};
          // Its light may land in view while it is not.
          const float reach = std::max(4 * glass.radius, 3.0F);
          if (glass.radius <= 0 || !frustum.touches({glass.center, {reach, reach, reach}})) {
            return;
          }
          if (scene.sun && scene.sun->sun.caustics && scene.sun->sun.intensity > 0) {
            found.push_back(glass);
          }
          for (const PlacedLight* spot : local.sources) {
            ++glass.light;
            glass.spot = spot;
            if (spot->caustics && shines_on(*spot, glass)) {
              found.push_back(glass);
            }
          }
        });
  }
  std::ranges::stable_sort(found, {}, [&](const LitGlass& it) {
    const bool is_seen = frustum.touches({it.center, {it.radius, it.radius, it.radius}});
    return length(it.center - lister.view.eye) / it.radius * (is_seen ? 1.0F : 3.0F);
  });
  found.resize(std::min<std::size_t>(found.size(), lister.frame.settings.finest ? 8 : 4));
  return found;
}

/// Of its photons' landing place, which is twice as wide as it is. That is mostly seen at a slant.
std::uint32_t side_for(const LitGlass& glass, const GpuView& camera) {
  const float distance =
      camera.orthographic != 0 ? 1 : std::max(length(glass.center - camera.eye), glass.radius);
  const float pixels = 2 * glass.radius * camera.height / (length(camera.up) * distance);
  return pixels > 600 ? caustic_cell : pixels > 80 ? caustic_cell / 2 : caustic_cell / 4;
}

/// As the light sees it. At a `width` of 1, the glass just fits.
GpuView view_of_glass(const Scene& scene, const LitGlass& glass, float width, std::uint32_t side,
                      const GpuView& camera) {
  const float radius = glass.radius;
  const Vec3 eye = glass.spot != nullptr ? glass.spot->position
                                         : glass.center + scene.sun->to_sun * (2 * radius);
  const float distance = length(glass.center - eye);
  Camera lens{
      .fov = 2 * std::atan(width * radius / std::sqrt(distance * distance - radius * radius)),
      .near = distance - 1.05F * radius,
      .far = distance + std::max(16 * radius, 20.0F)};
  lens.projection = glass.spot != nullptr ? Projection::perspective : Projection::orthographic;
  lens.height = 2 * width * radius;
  GpuView view = make_view(facing(eye, (glass.center - eye) / distance), lens, {side, side});
  view.fraction = camera.fraction;
  view.time = camera.time;
  return view;
}

/// Draws the glass's nearest fronts or backs, and adds the targets to `results` under those names.
/// Only the depths are cleared, since the rest is read only where they show glass.
void add_lens(const MeshDrawer& drawer, const LitGlass& glass, MeshStage stage, Uniform view,
              std::uint32_t lens_side, std::span<const std::string_view> names, Inputs& results) {
  Frame& frame = drawer.frame;
  std::vector<Resource> targets;
  for (const std::string_view name : names) {
    targets.push_back(frame.target(std::string(name),
                                   targets.empty() ? scene_depth_format : scene_format,
                                   {lens_side, lens_side}));
    results.push_back({name, targets.back()});
  }
  std::vector<Layer> layers;
  for (const GpuPrimitive& primitive : glass.batch->key.mesh->primitives) {
    if (is_glass(primitive)) {
      layers.push_back(
          {glass.batch, &primitive, 0, {static_cast<std::uint32_t>(frame.order.size()), 1}});
    }
  }
  frame.order.push_back(glass.entry);
  const Inputs inputs = drawer.inputs_for({}, {{"view", view}});
  frame.add("caustic glass", inputs, targets, [=, &frame](rhi::Pass& pass) {
    pass.depth = {frame.texture(targets[0])};
    pass.color = {frame.texture(targets[1])};
    for (const Resource target : std::span(targets).subspan(2)) {
      pass.more_colors.push_back({frame.texture(target)});
    }
    return drawer.draw_layers(pass, stage, layers, inputs);
  });
}

Resource add_receivers(const MeshDrawer& drawer, const DrawList& list, const LandDraws& land,
                       Uniform view, std::uint32_t caustic_side) {
  Frame& frame = drawer.frame;
  const Resource depth =
      frame.target("receivers", local_shadow_format, {caustic_side, caustic_side});
  const Inputs inputs = with_reads_of(land, drawer.inputs_for(list, {{"view", view}}));
  frame.add("caustic receivers", inputs, {depth}, [=, &frame](rhi::Pass& pass) -> Result<> {
    pass.depth = {frame.texture(depth)};
    ORRERY_TRY(drawer.draw(pass, MeshStage::local_shadow, list, inputs));
    return record_land(frame, pass, land, inputs);
  });
  return depth;
}

Input add_photons(Frame& frame, Inputs inputs, std::uint32_t caustic_side) {
  const std::uint32_t numbers = 3 * caustic_side * caustic_side;
  const Resource splats = frame.storage("splats", numbers * sizeof(std::int32_t));
  inputs.push_back({"splats", splats});
  frame.add("caustic photons", inputs, {splats}, [=, &frame](rhi::Pass& pass) -> Result<> {
    ORRERY_TRY(frame.dispatch(pass, {"photons.wgsl"}, "clear", inputs, {numbers / 64, 1}));
    return frame.dispatch(pass, {"photons.wgsl"}, "trace", inputs,
                          {2 * caustic_side / 8, 2 * caustic_side / 8});
  });
  return inputs.back();
}

}  // namespace

Inputs add_caustics(const Scene& scene, const LocalLights& local, Lister& lister,
                    const MeshDrawer& drawer, const LandscapeShot& land) {
  Frame& frame = lister.frame;
  const std::vector<LitGlass> found = find_lit_glass(scene, local, lister);
  GpuCaustics caustics{.count = static_cast<std::uint32_t>(found.size())};
  if (found.empty()) {
    return {{"caustics", frame.uniform(caustics)}, {"caustic_maps", *land.fixtures.no_texture}};
  }
  std::vector<GpuView> views;
  std::vector<DrawList> lists(found.size());
  std::vector<DrawList*> wanted;
  for (std::size_t index = 0; index < found.size(); ++index) {
    views.push_back(
        view_of_glass(scene, found[index], 2, side_for(found[index], lister.view), lister.view));
    lists[index].request = {Purpose::receivers, Frustum(views.back(), false)};
    wanted.push_back(&lists[index]);
  }
  lister.fill("caustic cull", wanted);

  constexpr std::string_view front_names[] = {"front_depths", "fronts", "tints", "absorptions"};
  constexpr std::string_view back_names[] = {"back_depths", "backs"};
  Resource maps = frame.graph.create(frame.filtered(
      "caustics", scene_format, {caustic_cell * std::bit_ceil(caustics.count), caustic_cell}));
  for (std::uint32_t index = 0; index < caustics.count; ++index) {
    const LitGlass& glass = found[index];
    const std::uint32_t caustic_side = size_of(views[index]).width;
    const std::uint32_t lens_side = 2 * caustic_side;
    const Uniform view = frame.uniform(views[index]);
    const Uniform lens = frame.uniform(view_of_glass(scene, glass, 1, lens_side, lister.view));
    const LandDraws ground = land.ground(MeshStage::local_shadow, lists[index].request.frustum);
    Inputs inputs{{"view", view},
                  {"receivers", add_receivers(drawer, lists[index], ground, view, caustic_side)}};
    add_lens(drawer, glass, MeshStage::lens_fronts, lens, lens_side, front_names, inputs);
    add_lens(drawer, glass, MeshStage::lens_backs, lens, lens_side, back_names, inputs);
    maps = frame.filter("caustic map", {"caustic_map.wgsl"},
                        {add_photons(frame, std::move(inputs), caustic_side), {"view", view}},
                        index == 0 ? maps : frame.graph.next(maps),
                        rhi::Rect{index * caustic_cell, 0, {caustic_cell, caustic_cell}});
    caustics.list[index] = {projection_from(views[index], lister.view.eye), glass.light};
  }
  return {{"caustics", frame.uniform(caustics)}, {"caustic_maps", maps}};
}

}  // namespace orrery::detail
