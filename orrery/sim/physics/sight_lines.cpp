#include <orrery/sim/physics/detail/layer_names.hpp>
#include <orrery/sim/physics/detail/probe.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>
#include <orrery/sim/physics/sight_lines.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery {

Result<SightLines> SightLines::of(World& world) {
  ORRERY_TRY_ASSIGN(const physics::Probe* probe, physics::PhysicsSubsystem::of(world).probe(world));
  return SightLines(world, *probe);
}

bool SightLines::is_clear(const Line& line, const LayerMask& mask) const {
  const Vec3 kept{1, 1, line.flat ? 0.0F : 1.0F};
  const Vec3 from = physics::clamp_axes(line.from * kept, world_edge);
  const Vec3 way = physics::clamp_axes(line.to * kept, world_edge) - from;
  if (!is_finite(line.from) || !is_finite(line.to) || way == Vec3()) {
    return true;
  }
  const auto is_an_end = [&](Entity entity) {
    return entity && (entity == line.viewer || entity == line.viewed);
  };
  bool clear = true;
  probe_->each_along({physics::to_jolt(from), 0}, way, [&](const physics::Target& target) {
    const physics::Traits& traits = target.traits;
    if (clear && traits.flat == line.flat && !traits.trigger && !traits.character &&
        !is_an_end(target.entity) && physics::accepts(mask, traits.layer) &&
        !is_an_end(parent_of(*world_, target.entity))) {
      clear = !physics::first_hit(target.shape, from, way);
    }
    return clear ? 1.0F : 0.0F;
  });
  return clear;
}

}  // namespace orrery
