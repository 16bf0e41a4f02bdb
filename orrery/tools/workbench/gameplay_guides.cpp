#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/pickup.hpp>
#include <orrery/sim/gameplay/region.hpp>
#include <orrery/sim/gameplay/shop.hpp>
#include <orrery/sim/gameplay/spawner.hpp>
#include <orrery/sim/gameplay/targeting.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/tools/workbench/gameplay_guides.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::editor {
namespace {

constexpr Color harm_color{1, 0.2F, 0.15F, 0.9F};
constexpr Color reach_color{1, 0.75F, 0.25F, 0.9F};
constexpr Color region_color{0.2F, 0.7F, 1, 0.9F};

/// In the plane of the map's X and Z.
void draw_ring(const Affine& map, float radius, Color color, Overlay& overlay) {
  constexpr int sides = 48;
  const auto at = [&](int step) {
    const float angle = static_cast<float>(step) * 2 * math::pi_f / sides;
    return map.point(Vec3{math::cos(angle), 0, math::sin(angle)} * radius);
  };
  for (int step = 0; step < sides && radius > 0; ++step) {
    overlay.lines.push_back({at(step), at(step + 1), color, true});
  }
}

void draw_region(const Region& region, Affine map, Overlay& overlay) {
  Vec3 half = region.half_extents;
  // Once for each axis: a ring around it, or the four edges along it.
  for (int axis = 0; axis < 3; ++axis) {
    draw_ring(map, region.radius, region_color, overlay);
    for (int edge = 0; edge < 4 && region.radius == 0; ++edge) {
      const Vec3 end = half * Vec3{edge % 2 == 0 ? 1.0F : -1.0F, 1, edge < 2 ? 1.0F : -1.0F};
      overlay.lines.push_back(
          {map.point(end), map.point(end * Vec3{1, -1, 1}), region_color, true});
    }
    map = {map.y, map.z, map.x, map.origin};
    half = {half.y, half.z, half.x};
  }
}

}  // namespace

void draw_gameplay_guides(const WorldView& world, Entity entity, Overlay& overlay) {
  const Affine map = world_matrix(world, entity);
  const auto ring = [&]<class Component>(float Component::* radius, Color color) {
    if (const auto* component = world.get<Component>(entity)) {
      draw_ring({.origin = map.origin}, component->*radius, color, overlay);
    }
  };
  ring(&Health::radius, harm_color);
  ring(&Weapon::range, harm_color);
  ring(&Targeting::range, reach_color);
  ring(&Shop::range, reach_color);
  ring(&Pickup::radius, region_color);
  ring(&Spawner::radius, region_color);
  if (const auto* region = world.get<Region>(entity)) {
    draw_region(*region, map, overlay);
  }
}

}  // namespace orrery::editor
