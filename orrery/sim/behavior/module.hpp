#pragma once

namespace orrery {

class Registry;

/// It needs register_navigation and register_scripts.
void register_behavior(Registry& registry);

}  // namespace orrery
