#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>

namespace orrery::detail {

void add_streaming_functions(std::vector<FunctionEntry>& /*entries*/) {}

std::span<const ScriptApiEntry> streaming_manual() {
  return {};
}

}  // namespace orrery::detail
