#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>

namespace orrery::detail {

void add_terrain_functions(std::vector<FunctionEntry>& /*entries*/) {}

std::span<const ScriptApiEntry> terrain_manual() {
  return {};
}

}  // namespace orrery::detail
