#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>
#include <orrery/sim/script/detail/world_port.hpp>
#include <orrery/world/terrain/ground.hpp>

namespace orrery::detail {
namespace {

/// These go round the commands, since a herd asks for each of its members in each tick.
Result<std::optional<TerrainPoint>> ground_for(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const float x, call.get<float>(0));
  ORRERY_TRY_ASSIGN(const float z, call.get<float>(1));
  ORRERY_TRY_ASSIGN(const auto terrains, placed_terrains(call.port.world()));
  return ground_at(terrains, x, z);
}

Result<Value> ground_height(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const auto ground, ground_for(call));
  return ground ? Value(double{ground->point.y}) : Value();
}

Result<Value> ground_normal(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const auto ground, ground_for(call));
  return ground ? object_data(type_of<Vec3>(), &ground->normal) : Value();
}

Result<Value> ground_layer(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const auto ground, ground_for(call));
  if (!ground) {
    return Value();
  }
  const World& world = call.port.world();
  ORRERY_TRY_ASSIGN(const PlacedTerrain placed, PlacedTerrain::of(world, ground->entity));
  const auto shares = layers_at(*world.get<Terrain>(ground->entity), *placed.field,
                                {ground->point - placed.origin, ground->normal});
  return Value(std::ranges::max_element(shares) - shares.begin());
}

}  // namespace

void add_terrain_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"terrain.height(x: float, z: float) -> double?", reads,
       "Of the highest terrain at that place in the world, if there is one.", ground_height},
      {"terrain.normal(x: float, z: float) -> vec3?", reads, "Straight out of the ground there.",
       ground_normal},
      {"terrain.layer(x: float, z: float) -> int32?", reads,
       "Which of the terrain's layers lies thickest there, from 0.", ground_layer},
  });
}

std::span<const ScriptApiEntry> terrain_manual() {
  static constexpr ScriptApiEntry entries[] = {
      {"terrain.height", "terrain.height(x, z) -> number or nil",
       "Of the highest terrain at that place in the world, or nil if there is none.",
       "local ground = terrain.height(12, -30) or 0"},
      {"terrain.normal", "terrain.normal(x, z) -> vec3 or nil", "Straight out of the ground there.",
       "local up = terrain.normal(12, -30)\nif up and up.y < 0.7 then print('steep') end"},
      {"terrain.layer", "terrain.layer(x, z) -> number or nil",
       "Which of the terrain's layers lies thickest there, from 0.",
       "if terrain.layer(12, -30) == 3 then print('snow') end"},
  };
  return entries;
}

}  // namespace orrery::detail
