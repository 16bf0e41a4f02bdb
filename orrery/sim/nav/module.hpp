#pragma once

namespace orrery {

class Registry;

/// It needs register_logic and register_physics.
void register_navigation(Registry& registry);

}  // namespace orrery
