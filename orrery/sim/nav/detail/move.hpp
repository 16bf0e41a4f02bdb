#pragma once

namespace orrery {
class Registry;
}

namespace orrery::nav {

/// The system "nav.move".
void register_movement(Registry& registry);
/// The nav commands, and the functions for formulas.
void register_nav_commands(Registry& registry);

}  // namespace orrery::nav
