#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/terrain/ground.hpp>

namespace orrery {
namespace {

/// As `within` in ground.wgsl.
float share_within(float value, Vec2 span, float blend) {
  const auto rise = [&](float beyond) {
    const float t = std::clamp(beyond / (2 * blend) + 0.5F, 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
  };
  return rise(value - span.x) * rise(span.y - value);
}

}  // namespace

Result<PlacedTerrain> PlacedTerrain::of(const WorldView& world, Entity entity) {
  const auto* terrain = world.get<Terrain>(entity);
  const auto* place = world.get<WorldTransform>(entity);
  if (terrain == nullptr || place == nullptr) {
    return fail("no_terrain", "{} has no Terrain", entity_label(world, entity))
        .hint("Name an entity that has one.");
  }
  ORRERY_TRY_ASSIGN(auto field, HeightField::of(world.services(), *terrain));
  return PlacedTerrain{entity, place->matrix.origin, std::move(field)};
}

Result<std::vector<PlacedTerrain>> placed_terrains(const WorldView& world, Entity only) {
  std::vector<Entity> entities = only ? std::vector{only} : Query<With<Terrain>>(world).entities();
  std::ranges::sort(entities);
  std::vector<PlacedTerrain> terrains;
  for (const Entity entity : entities) {
    ORRERY_TRY_ASSIGN(terrains.emplace_back(), PlacedTerrain::of(world, entity));
  }
  return terrains;
}

std::optional<TerrainPoint> ground_at(std::span<const PlacedTerrain> terrains, float x, float z) {
  std::optional<TerrainPoint> highest;
  for (const auto& [entity, origin, field] : terrains) {
    const std::optional<GroundPoint> found = field->under(x - origin.x, z - origin.z);
    if (found && (!highest || found->point.y + origin.y > highest->point.y)) {
      highest = {entity, {x, found->point.y + origin.y, z}, found->normal};
    }
  }
  return highest;
}

std::optional<TerrainPoint> ground_along(std::span<const PlacedTerrain> terrains, Vec3 origin,
                                         Vec3 way) {
  std::optional<TerrainPoint> first;
  float fraction = 2;
  for (const PlacedTerrain& terrain : terrains) {
    const std::optional<GroundHit> hit = terrain.field->raycast(origin - terrain.origin, way);
    if (hit && hit->fraction < fraction) {
      fraction = hit->fraction;
      first = {terrain.entity, origin + way * fraction, terrain.field->normal(hit->triangle)};
    }
  }
  return first;
}

std::array<float, terrain_layer_count> layers_at(const Terrain& terrain, const HeightField& field,
                                                 const GroundPoint& local) {
  std::array<float, terrain_layer_count> shares{1};
  const float slope = math::acos(std::min(local.normal.y, 1.0F));
  for (std::size_t index = 1; index < terrain.layers.size(); ++index) {
    const TerrainLayer& layer = terrain.layers[index];
    const Vec2 slopes{layer.slopes.x > 0 ? layer.slopes.x : -1, layer.slopes.y};
    const float share = layer.automatic
                            ? share_within(slope, slopes, slope_blend) *
                                  share_within(local.point.y, layer.heights, layer.height_blend)
                            : 0;
    std::ranges::for_each(shares, [&](float& earlier) { earlier *= 1 - share; });
    shares[index] = share;
  }
  const auto nearest = [&](float place) {
    return static_cast<std::int32_t>(field.to_grid(place) * 2 + 1) / 2;
  };
  const std::int32_t x = nearest(local.point.x);
  const std::int32_t z = nearest(local.point.z);
  const std::vector<std::int32_t> planes = read_chunk(terrain.painted, x / terrain_chunk_side,
                                                      z / terrain_chunk_side, terrain_layer_count);
  std::array<float, terrain_layer_count> paint{};
  float left = 1;
  for (std::size_t index = 0; index < paint.size(); ++index) {
    const std::int32_t own = planes[index * terrain_chunk_samples + place_in_chunk(x, z)];
    paint[index] = static_cast<float>(std::clamp(own, 0, full_paint)) / full_paint;
    left -= paint[index];
  }
  for (std::size_t index = 0; index < paint.size(); ++index) {
    shares[index] = shares[index] * std::max(left, 0.0F) + paint[index];
  }
  return shares;
}

}  // namespace orrery
