#pragma once

namespace orrery {

class Registry;

/// It needs register_behavior.
void register_gameplay(Registry& registry);

}  // namespace orrery
