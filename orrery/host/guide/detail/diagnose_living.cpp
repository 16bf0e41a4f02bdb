#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/sim/streaming/components.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/terrain/foliage.hpp>

#include <set>

namespace orrery::detail {

void diagnose_living(const WorldView& world, Findings& findings) {
  std::set<Entity> animated(std::from_range, Query<With<Animator>>(world).entities());
  animated.insert_range(Query<With<Attachment>>(world).entities());
  // A herd shares its files, and so their faults.
  std::set<std::string> said;
  for (const Entity entity : animated) {
    for (const Error& problem : animation_problems(world, entity)) {
      if (said.insert(problem.message).second) {
        findings.warn(fail(problem), entity);
      }
    }
  }
  for (const Entity entity : Query<With<Foliage>>(world).entities()) {
    if (const Result<Entity> ground = terrain_under_foliage(world, entity); !ground) {
      findings.warn(fail(ground.error()), entity);
    }
  }
  if (Query<With<CellAnchor>>(world).count() == 0) {
    for (const Entity entity : Query<With<CellGrid>>(world).entities()) {
      findings.warn(fail("no_effect", "{}: no cell loads, since nothing has a CellAnchor",
                         entity_label(world, entity))
                        .hint("Add one to the player or the camera."),
                    entity);
    }
  }
}

}  // namespace orrery::detail
