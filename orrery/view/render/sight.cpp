#include <orrery/view/render/detail/sprite_sight.hpp>
#include <orrery/view/render/detail/terrain/terrain_sight.hpp>
#include <orrery/view/render/sight.hpp>
#include <orrery/world/ecs/query.hpp>

#include <algorithm>
#include <map>

namespace orrery {
namespace {

using detail::Lens;
using detail::Tracer;

constexpr std::uint32_t most_samples_a_side = 640;

std::vector<detail::PlacedMesh> placed_meshes(const WorldView& world) {
  std::vector<detail::PlacedMesh> meshes;
  for (const Entity entity : Query<With<MeshRenderer>>(world).entities()) {
    if (auto placed = detail::placed_mesh(world, entity)) {
      meshes.push_back(*std::move(placed));
    }
  }
  return meshes;
}

std::vector<Tracer::Sample> trace(const WorldView& world, const Viewpoint& viewpoint,
                                  rhi::Size size, const Tracer::Grid& grid) {
  Tracer tracer(Lens(viewpoint, size), grid);
  for (const detail::PlacedMesh& placed : placed_meshes(world)) {
    tracer.add(placed);
  }
  trace_sprites(tracer, world, viewpoint, size);
  return with_terrain(tracer, grid, world, viewpoint, size);
}

/// For each cell, how many steps away the nearest one of another entity is, or the picture's edge.
std::vector<int> depths_inside(std::span<const Entity> cells, int columns) {
  const int count = static_cast<int>(cells.size());
  std::vector<int> depths(count, count);
  for (const int way : {1, -1}) {
    for (int at = way > 0 ? 0 : count - 1; at >= 0 && at < count; at += way) {
      const int column = at % columns - way;
      for (const int before :
           {column >= 0 && column < columns ? at - way : -1, at - way * columns}) {
        const bool same = before >= 0 && before < count && cells[before] == cells[at];
        depths[at] = std::min(depths[at], same ? depths[before] + 1 : 0);
      }
    }
  }
  return depths;
}

}  // namespace

std::optional<Hit> pick(const WorldView& world, const Viewpoint& viewpoint, rhi::Size size,
                        Vec2 pixel) {
  return hit_of(trace(world, viewpoint, size, {.first = pixel})[0], viewpoint);
}

std::vector<Sighting> survey(const WorldView& world, const Viewpoint& viewpoint, rhi::Size size,
                             Grouping group) {
  const std::uint32_t step = (std::max(size.width, size.height) - 1) / most_samples_a_side + 1;
  const Tracer::Grid grid{{0.5F, 0.5F},
                          static_cast<float>(step),
                          static_cast<int>((size.width - 1) / step + 1),
                          static_cast<int>((size.height - 1) / step + 1)};

  std::map<Entity, Entity> groups{{Entity(), Entity()}};
  std::vector<Entity> cells;
  for (const Tracer::Sample& sample : trace(world, viewpoint, size, grid)) {
    const auto [found, fresh] = groups.try_emplace(sample.entity);
    cells.push_back(fresh ? found->second = group(sample.entity) : found->second);
  }

  // Of the cells that are deepest inside an entity, the middle one stands for it.
  struct Tally {
    int count = 0;
    std::vector<int> deepest;
  };
  const std::vector<int> depths = depths_inside(cells, grid.columns);
  std::map<Entity, Tally> tallies;
  for (int at = 0; std::cmp_less(at, cells.size()); ++at) {
    Tally& tally = tallies[cells[at]];
    if (tally.count++ == 0 || depths[at] > depths[tally.deepest[0]]) {
      tally.deepest = {at};
    } else if (depths[at] == depths[tally.deepest[0]]) {
      tally.deepest.push_back(at);
    }
  }
  tallies.erase(Entity());

  std::vector<Sighting> sightings;
  for (const auto& [entity, tally] : tallies) {
    const int at = tally.deepest[tally.deepest.size() / 2];
    sightings.push_back({entity, grid.pixel(at % grid.columns, at / grid.columns),
                         static_cast<float>(tally.count) / static_cast<float>(cells.size())});
  }
  std::ranges::stable_sort(sightings, std::greater(), &Sighting::coverage);
  return sightings;
}

std::optional<Vec2> project(const Viewpoint& viewpoint, rhi::Size size, Vec3 point) {
  const Lens lens(viewpoint, size);
  const Vec3 own = lens.from_world.point(point);
  if (!(-own.z > 0)) {
    return {};
  }
  const Vec2 pixel = lens.pixel(own);
  const bool inside = pixel.x >= 0 && pixel.x < static_cast<float>(size.width) && pixel.y >= 0 &&
                      pixel.y < static_cast<float>(size.height);
  return inside ? std::optional(pixel) : std::nullopt;
}

Entity mesh_around(const WorldView& world, Vec3 point) {
  static constexpr Vec3 axes[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                  {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
  for (const detail::PlacedMesh& placed : placed_meshes(world)) {
    const Bounds box = placed.matrix * placed.asset.mesh().bounds;
    const auto turns_its_back = [&](Vec3 axis) {
      const Viewpoint view{point, Quat::look_along(axis), {.near = 1e-6F, .far = Bounds::far}};
      Tracer tracer(Lens(view, {1, 1}), {.first = {0.5F, 0.5F}}, true);
      tracer.add(placed);
      return tracer.samples()[0].entity && !tracer.samples()[0].drawn;
    };
    if (min(max(point, box.low), box.high) == point && std::ranges::all_of(axes, turns_its_back)) {
      return placed.entity;
    }
  }
  return {};
}

Bounds mesh_bounds(const WorldView& world, std::span<const Entity> entities) {
  Bounds bounds;
  for (const Entity entity : entities) {
    bounds.include(detail::terrain_box(world, entity));
    if (const auto placed = detail::placed_mesh(world, entity)) {
      const Bounds box = placed->matrix * placed->asset.mesh().bounds;
      bounds.include(is_finite(box.low) && is_finite(box.high) ? box : Bounds());
    }
  }
  for (const Bounds& box : detail::sprite_boxes(world, entities)) {
    bounds.include(box);
  }
  return bounds;
}

}  // namespace orrery
