#include <orrery/view/render/detail/terrain/terrain_sight.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/terrain/ground.hpp>

namespace orrery::detail {
namespace {

std::optional<PlacedTerrain> seen_terrain(const WorldView& world, Entity entity) {
  const auto* terrain = world.get<Terrain>(entity);
  if (terrain == nullptr || !terrain->visible) {
    return {};
  }
  Result<PlacedTerrain> placed = PlacedTerrain::of(world, entity);
  return placed ? std::optional(*std::move(placed)) : std::nullopt;
}

}  // namespace

std::vector<Tracer::Sample> with_terrain(const Tracer& tracer, const Tracer::Grid& grid,
                                         const WorldView& world, const Viewpoint& viewpoint,
                                         rhi::Size size) {
  std::vector<Tracer::Sample> samples(std::from_range, tracer.samples());
  const Lens lens(viewpoint, size);
  for (const Entity entity : Query<With<Terrain>>(world).entities()) {
    const std::optional<PlacedTerrain> terrain = seen_terrain(world, entity);
    for (int at = 0; terrain && std::cmp_less(at, samples.size()); ++at) {
      const Vec2 aside = lens.aside(grid.pixel(at % grid.columns, at / grid.columns));
      const auto at_depth = [&](float depth) {
        const float widening = lens.widening({0, 0, -depth});
        return viewpoint.rotation * Vec3{aside.x * widening, aside.y * widening, -depth};
      };
      const Vec3 start = at_depth(lens.near);
      const auto hit = ground_along({&*terrain, 1}, viewpoint.position + start,
                                    at_depth(std::min(-samples[at].point.z, 1e6F)) - start);
      if (hit) {
        samples[at] = {entity, lens.from_world.point(hit->point),
                       lens.from_world.direction(hit->normal), true};
      }
    }
  }
  return samples;
}

Bounds terrain_box(const WorldView& world, Entity entity) {
  const std::optional<PlacedTerrain> terrain = seen_terrain(world, entity);
  return terrain ? terrain->bounds() : Bounds();
}

Bounds terrain_box(const WorldView& world) {
  Bounds all;
  for (const Entity entity : Query<With<Terrain>>(world).entities()) {
    all.include(terrain_box(world, entity));
  }
  return all;
}

}  // namespace orrery::detail
