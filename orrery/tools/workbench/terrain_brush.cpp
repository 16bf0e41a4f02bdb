#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/terrain_brush.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/terrain/foliage.hpp>
#include <orrery/world/terrain/ground.hpp>

namespace orrery::editor {
namespace {

/// In the order of TerrainTool: the mode of its command, and its label.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> terrain_tools{
    {{},
     {"raise", "Raise Terrain"},
     {"lower", "Lower Terrain"},
     {"smooth", "Smooth Terrain"},
     {"flatten", "Flatten Terrain"},
     {"paint", "Paint Terrain"},
     {"unpaint", "Remove Paint"},
     {"plant", "Plant Foliage"},
     {"clear", "Clear Foliage"}}};

std::vector<PlacedTerrain> usable_terrains(const WorldView& world) {
  return placed_terrains(world).value_or(std::vector<PlacedTerrain>());
}

}  // namespace

std::string_view TerrainBrush::label() const {
  return terrain_tools.at(std::to_underlying(tool)).second;
}

Value TerrainBrush::request_for(const WorldView& world, Entity selected, Vec2 at,
                                float level) const {
  using enum TerrainTool;
  // At full strength, a stroke is about a third as high as its radius.
  const float amount = tool == raise || tool == lower ? strength * radius / 14 : strength;
  Value params = Value::object({{"mode", terrain_tools.at(std::to_underlying(tool)).first},
                                {"at", to_value(at)},
                                {"radius", to_value(radius)},
                                {"strength", to_value(amount)},
                                {"hardness", to_value(hardness)}});
  const bool for_plants = tool >= plant || (tool == unpaint && !world.has<Terrain>(selected));
  // Sculpting names none, so that terrains which meet stay joined.
  if (tool >= paint) {
    params.set("entity", for_plants ? selected : terrain_to_brush(world, selected, tool));
  }
  if (tool == flatten) {
    params.set("height", to_value(level));
  } else if (tool == paint) {
    params.set("layer", layer);
  }
  Value command = request(for_plants ? "foliage.paint" : "terrain.brush", {});
  command.set("params", params);
  return command;
}

Entity terrain_to_brush(const WorldView& world, Entity selected, TerrainTool tool) {
  const bool suits =
      world.has<Foliage>(selected) || (world.has<Terrain>(selected) && tool < TerrainTool::plant);
  return suits && tool != TerrainTool::none
             ? terrain_under_foliage(world, selected).value_or(Entity())
             : Entity();
}

std::size_t paintable_layers(const WorldView& world, Entity terrain) {
  const auto* found = world.get<Terrain>(terrain);
  return found != nullptr ? std::max<std::size_t>(found->layers.size(), 1) : 0;
}

std::optional<Vec3> ground_under(const WorldView& world, const Ray& ray) {
  const auto found = ground_along(usable_terrains(world), ray.origin, ray.direction * 1e5F);
  return found ? std::optional(found->point) : std::nullopt;
}

std::optional<Vec3> ground_under(const WorldView& world, Vec2 place) {
  const auto found = ground_at(usable_terrains(world), place.x, place.y);
  return found ? std::optional(found->point) : std::nullopt;
}

std::vector<Vec3> ring_on_ground(const WorldView& world, Vec3 center, float radius) {
  constexpr int corners = 64;
  const std::vector<PlacedTerrain> terrains = usable_terrains(world);
  std::vector<Vec3> ring;
  for (int corner = 0; corner < corners; ++corner) {
    const float angle = 2 * math::pi_f * static_cast<float>(corner) / corners;
    const Vec3 point = center + Vec3{math::cos(angle), 0, math::sin(angle)} * radius;
    const auto found = ground_at(terrains, point.x, point.z);
    ring.push_back(found ? found->point : point);
  }
  return ring;
}

}  // namespace orrery::editor
