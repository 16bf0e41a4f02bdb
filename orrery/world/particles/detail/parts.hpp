#pragma once

namespace orrery {
class Registry;
}

namespace orrery::detail {

void register_emitter_history(Registry& registry);
void register_particle_commands(Registry& registry);

}  // namespace orrery::detail
