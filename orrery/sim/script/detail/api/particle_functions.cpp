#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>

namespace orrery::detail {

void add_particle_functions(std::vector<FunctionEntry>& /*entries*/) {}

std::span<const ScriptApiEntry> particle_manual() {
  return {};
}

}  // namespace orrery::detail
