#include <orrery/sim/script/detail/vm_pool.hpp>
#include <orrery/sim/script/script_host.hpp>

namespace orrery {

ScriptHost::ScriptHost(ScriptLimits limits)
    : pool_(std::make_unique<detail::VmPool>(limits)), enabled_(limits.enabled) {}

ScriptHost::~ScriptHost() = default;

std::vector<std::string> ScriptHost::hidden_state() const {
  return pool_->hidden_state();
}

}  // namespace orrery
