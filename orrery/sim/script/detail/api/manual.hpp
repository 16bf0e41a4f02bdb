#pragma once

#include <orrery/sim/script/script_api.hpp>

// The parts of script_api() that stand beside their functions.

namespace orrery::detail {

std::span<const ScriptApiEntry> agent_manual();
std::span<const ScriptApiEntry> animation_manual();
std::span<const ScriptApiEntry> net_manual();
std::span<const ScriptApiEntry> particle_manual();
std::span<const ScriptApiEntry> streaming_manual();
std::span<const ScriptApiEntry> terrain_manual();

}  // namespace orrery::detail
