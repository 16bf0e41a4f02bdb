#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/terrain/detail/dab.hpp>
#include <orrery/world/terrain/detail/landform.hpp>
#include <orrery/world/terrain/detail/parts.hpp>
#include <orrery/world/terrain/foliage.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

constexpr float widest_brush_in_cells = 512;

enum class GroundBrushMode : std::uint8_t { raise, lower, smooth, flatten, paint, unpaint };
enum class PlantBrushMode : std::uint8_t { plant, clear, unpaint };

template <class Mode>
struct BrushParameters {
  Entity entity;
  Mode mode{};
  Vec2 at;
  std::optional<Vec2> to;
  float radius = 8;
  float strength = 1;
  float hardness = 0;
  std::optional<float> height;
  std::uint32_t layer = 0;
};
using BrushGround = BrushParameters<GroundBrushMode>;
using BrushPlants = BrushParameters<PlantBrushMode>;

void describe(Describer<GroundBrushMode>& type) {
  type.name("TerrainBrushMode", "What terrain.brush does.");
  type.values({"raise", "lower", "smooth", "flatten", "paint", "unpaint"});
}

void describe(Describer<PlantBrushMode>& type) {
  type.name("FoliageBrushMode", "What foliage.paint does.");
  type.values({"plant", "clear", "unpaint"});
}

template <class T>
void describe_dab(Describer<T>& type) {
  type.field("at", &T::at, "X and Z in the world.").unit("m").range(-1e6, 1e6).required();
  type.field("to", &T::to, "Sweeps it in a line to there.").unit("m").range(-1e6, 1e6);
  type.field("radius", &T::radius, "It is at least one cell.").unit("m").above(0).at_most(1e5);
  type.field("hardness", &T::hardness, "The part of the radius that has its full strength.")
      .range(0, 1);
}

void describe(Describer<BrushGround>& type) {
  using B = BrushGround;
  type.name("terrain.brush", "");
  type.field("mode", &B::mode, "unpaint gives the ground back to the layers' rules.");
  describe_dab(type);
  type.field("strength", &B::strength,
             "Metres to raise or lower. For the rest, how much of the way to go, up to 1.")
      .range(0, highest_terrain);
  type.field("height", &B::height, "To flatten to, in the world. By default, the ground's at 'at'.")
      .unit("m")
      .range(-1e6, 1e6);
  type.field("layer", &B::layer, "To paint, from 0.").at_most(terrain_layer_count - 1);
  type.field("entity", &B::entity, "It has the Terrain. By default, each that the brush touches.");
}

void describe(Describer<BrushPlants>& type) {
  using B = BrushPlants;
  type.name("foliage.paint", "");
  type.field("entity", &B::entity, "It has the Foliage.").required();
  type.field("mode", &B::mode, "unpaint gives the ground back to its rules.");
  describe_dab(type);
  type.field("strength", &B::strength, "How much of the way to go.").range(0, 1);
}

Result<Dab> dab_on(const PlacedTerrain& terrain, const auto& brush) {
  const Dab dab(terrain, brush.at, brush.to.value_or(brush.at), brush.radius, brush.hardness);
  if (dab.radius() > widest_brush_in_cells) {
    return fail("too_large", "a radius of {} m is more than {} of this terrain's cells",
                brush.radius, widest_brush_in_cells)
        .hint(format_text("Keep it within {} m.",
                          widest_brush_in_cells * terrain.field->cell_size()));
  }
  return dab;
}

/// The mean of the heights around a point. Summing in doubles is exact.
float mean_height(const HeightField& field, std::int32_t x, std::int32_t z, std::int32_t reach) {
  double sum = 0;
  for (std::int32_t row = z - reach; row <= z + reach; ++row) {
    for (std::int32_t column = x - reach; column <= x + reach; ++column) {
      sum += field.height(column, row);
    }
  }
  return static_cast<float>(sum / ((2 * reach + 1) * (2 * reach + 1)));
}

std::size_t sculpt(TerrainChunks& chunks, const HeightField& field, const Dab& dab,
                   const BrushGround& brush, float level) {
  using enum GroundBrushMode;
  const std::int32_t reach = std::clamp(static_cast<std::int32_t>(dab.radius() / 6), 1, 4);
  return dab.apply(
      chunks, 1, [&](std::int32_t x, std::int32_t z, float weight, std::span<std::int32_t> steps) {
        const float old = field.height(x, z);
        const float wanted =
            brush.mode == raise || brush.mode == lower
                ? old + (brush.mode == raise ? weight : -weight) * brush.strength
                : lerp(old, brush.mode == smooth ? mean_height(field, x, z, reach) : level,
                       weight * std::min(brush.strength, 1.0F));
        constexpr auto most = static_cast<std::int32_t>(2 * highest_terrain / height_step);
        steps[0] = std::clamp(steps[0], -most, most) +
                   static_cast<std::int32_t>((to_height_steps(wanted) - old) / height_step);
      });
}

/// Moves each channel part of the way to its goal.
std::size_t tint_towards(TerrainChunks& chunks, const Dab& dab, float strength,
                         std::span<const std::int32_t> goals) {
  return dab.apply(chunks, goals.size(),
                   [&](std::int32_t, std::int32_t, float weight, std::span<std::int32_t> shares) {
                     for (std::size_t index = 0; index < goals.size(); ++index) {
                       const auto old = std::clamp(shares[index], -full_paint, full_paint);
                       const float moved =
                           lerp(static_cast<float>(old), static_cast<float>(goals[index]),
                                weight * std::min(strength, 1.0F));
                       shares[index] = static_cast<std::int32_t>(std::floor(moved + 0.5F));
                     }
                   });
}

/// A body that is wholly below a surface would fall for ever. Physics is a later layer, so its
/// components are known here by name.
Result<> lift_the_buried(World& world, const PlacedTerrain& before) {
  ORRERY_TRY_ASSIGN(const PlacedTerrain after, PlacedTerrain::of(world, before.entity));
  for (const std::string_view name : {"Character", "RigidBody"}) {
    const Result<const ComponentInfo*> component = world.schema().component(name);
    for (const Entity entity :
         component ? Query<With<Transform>>(world).entities() : std::vector<Entity>()) {
      if (world.get(entity, *(*component)->type) == nullptr) {
        continue;
      }
      const Vec3 place = world_matrix(world, entity).origin;
      const auto old = ground_at({&before, 1}, place.x, place.z);
      const auto now = ground_at({&after, 1}, place.x, place.z);
      if (old && now && now->point.y > std::max(old->point.y, place.y) &&
          place.y > old->point.y - 0.25F) {
        const Entity parent = parent_of(world, entity);
        const Affine frame = parent ? world_matrix(world, parent) : Affine();
        world.edit<Transform>(entity)->position +=
            inverse(frame).direction({0, now->point.y - old->point.y, 0});
        refresh_world_transform(world, entity);
      }
    }
  }
  return {};
}

Result<std::size_t> brush_one(World& world, const PlacedTerrain& placed, const BrushGround& brush,
                              float level) {
  ORRERY_TRY_ASSIGN(const Dab dab, dab_on(placed, brush));
  Terrain terrain = *world.get<Terrain>(placed.entity);
  const bool paints = brush.mode == GroundBrushMode::paint;
  if (paints && brush.layer >= std::max<std::size_t>(terrain.layers.size(), 1)) {
    return fail("out_of_range", "{} has no layer {}", entity_label(world, placed.entity),
                brush.layer)
        .hint(format_text("Its Terrain.layers has {}, numbered from 0.", terrain.layers.size()));
  }
  std::array<std::int32_t, terrain_layer_count> goals{};
  goals[brush.layer] = paints ? full_paint : 0;
  const bool sculpts = brush.mode < GroundBrushMode::paint;
  const std::size_t changed =
      sculpts ? sculpt(terrain.sculpted, *placed.field, dab, brush, level - placed.origin.y)
              : tint_towards(terrain.painted, dab, brush.strength, goals);
  if (changed > 0) {
    *world.edit<Terrain>(placed.entity) = std::move(terrain);
    ORRERY_TRY(sculpts ? lift_the_buried(world, placed) : Result<>());
  }
  return changed;
}

Result<Value> brush_ground(World& world, const BrushGround& brush) {
  ORRERY_TRY_ASSIGN(const auto terrains, placed_terrains(world, brush.entity));
  if (terrains.empty()) {
    return fail("no_terrain", "the world has no terrain to brush")
        .hint("Give an entity the component Terrain.");
  }
  const std::optional<TerrainPoint> start = ground_at(terrains, brush.at.x, brush.at.y);
  if (brush.mode == GroundBrushMode::flatten && !brush.height && !start) {
    return fail("no_terrain", "there is no terrain at [{}, {}] to take a height from", brush.at.x,
                brush.at.y)
        .hint("Give 'height', or start on the terrain.");
  }
  const float level = brush.height.value_or(start ? start->point.y : 0);
  std::size_t changed = 0;
  for (const PlacedTerrain& placed : terrains) {
    ORRERY_TRY_ASSIGN(const std::size_t own, brush_one(world, placed, brush, level));
    changed += own;
  }
  return Value::object({{"changed", changed}});
}

Result<Value> brush_plants(World& world, const BrushPlants& brush) {
  const auto* foliage = world.get<Foliage>(brush.entity);
  if (foliage == nullptr) {
    return fail("no_foliage", "{} has no Foliage", entity_label(world, brush.entity))
        .hint("Name an entity that has one.");
  }
  ORRERY_TRY_ASSIGN(const Entity ground, terrain_under_foliage(world, brush.entity));
  ORRERY_TRY_ASSIGN(const PlacedTerrain placed, PlacedTerrain::of(world, ground));
  ORRERY_TRY_ASSIGN(const Dab dab, dab_on(placed, brush));
  const std::int32_t goal = std::array{full_paint, -full_paint, 0}[std::to_underlying(brush.mode)];
  TerrainChunks painted = foliage->painted;
  const std::size_t changed = tint_towards(painted, dab, brush.strength, {&goal, 1});
  if (changed > 0) {
    world.edit<Foliage>(brush.entity)->painted = std::move(painted);
  }
  return Value::object({{"changed", changed}});
}

}  // namespace

void register_brush_commands(Registry& registry) {
  registry.add_command({"terrain.brush", Effect::edits,
                        "Sculpts or paints terrain with a round brush, and gives how many chunks "
                        "changed. Bodies and characters that it would bury rise with the ground.",
                        R"({"mode": "raise", "at": [10, -4], "radius": 12, "strength": 3})"},
                       brush_ground);
  registry.add_command({"foliage.paint", Effect::edits,
                        "Plants or clears foliage with a round brush, whatever its rules say.",
                        R"({"entity": "Trees", "mode": "clear", "at": [0, 0], "to": [40, 10]})"},
                       brush_plants);
}

}  // namespace orrery::detail
