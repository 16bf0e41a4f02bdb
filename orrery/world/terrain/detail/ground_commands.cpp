#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/terrain/detail/parts.hpp>
#include <orrery/world/terrain/ground.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view any_terrain = "It has the Terrain. By default, any that does.";

struct SampleTerrain {
  Entity entity;
  Vec2 at;
};

void describe(Describer<SampleTerrain>& type) {
  type.name("terrain.sample", "");
  type.field("at", &SampleTerrain::at, "X and Z in the world.").unit("m").required();
  type.field("entity", &SampleTerrain::entity, any_terrain);
}

struct RaycastTerrain {
  Entity entity;
  Vec3 origin;
  Vec3 direction;
  float distance = 10'000;
};

void describe(Describer<RaycastTerrain>& type) {
  using R = RaycastTerrain;
  type.name("terrain.raycast", "");
  type.field("origin", &R::origin, "In the world.").unit("m").range(-1e6, 1e6).required();
  type.field("direction", &R::direction, "Of any length.").range(-1e6, 1e6).required();
  type.field("distance", &R::distance, "How far it reaches.").unit("m").range(0, 1e6);
  type.field("entity", &R::entity, any_terrain);
}

Result<Value> describe_ground(const World& world, const std::optional<TerrainPoint>& found) {
  if (!found) {
    return Value::object({{"entity", Value()}});
  }
  ORRERY_TRY_ASSIGN(const PlacedTerrain placed, PlacedTerrain::of(world, found->entity));
  const auto shares = layers_at(*world.get<Terrain>(found->entity), *placed.field,
                                {found->point - placed.origin, found->normal});
  return Value::object({{"entity", write_handle(found->entity)},
                        {"height", to_value(found->point.y)},
                        {"point", to_value(found->point)},
                        {"normal", to_value(found->normal)},
                        {"slope", to_value(math::acos(std::min(found->normal.y, 1.0F)))},
                        {"layer", std::ranges::max_element(shares) - shares.begin()},
                        {"layers", to_value(Vec4{shares[0], shares[1], shares[2], shares[3]})}});
}

Result<Value> sample_terrain(World& world, const SampleTerrain& parameters) {
  ORRERY_TRY_ASSIGN(const auto terrains, placed_terrains(world, parameters.entity));
  return describe_ground(world, ground_at(terrains, parameters.at.x, parameters.at.y));
}

Result<Value> raycast_terrain(World& world, const RaycastTerrain& parameters) {
  const Vec3 direction = normalize(parameters.direction);
  if (direction == Vec3()) {
    return fail("out_of_range", "the ray's direction has no length")
        .hint("Give one like [0, -1, 0].");
  }
  ORRERY_TRY_ASSIGN(const auto terrains, placed_terrains(world, parameters.entity));
  const auto found = ground_along(terrains, parameters.origin, direction * parameters.distance);
  ORRERY_TRY_ASSIGN(Value reply, describe_ground(world, found));
  if (found) {
    reply.set("distance", to_value(length(found->point - parameters.origin)));
  }
  return reply;
}

}  // namespace

void register_ground_commands(Registry& registry) {
  registry.add_command({"terrain.sample", Effect::reads,
                        "Gives the height, normal, slope and layers of the highest terrain at a "
                        "place. Its entity is null if there is none.",
                        R"({"at": [10, -4]})"},
                       sample_terrain);
  registry.add_command({"terrain.raycast", Effect::reads,
                        "As terrain.sample, where a ray first meets terrain, with its distance.",
                        R"({"origin": [0, 90, 0], "direction": [1, -1, 0]})"},
                       raycast_terrain);
}

}  // namespace orrery::detail
