#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery::detail {

void diagnose_navigation(const Snapshot& world, Findings& findings) {
  World fork(world);
  for (const auto& [entity, error] : navigation_doubts(fork)) {
    findings.warn(fail(error), entity);
  }
}

}  // namespace orrery::detail
