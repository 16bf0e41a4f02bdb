#pragma once

namespace orrery {

class Registry;

/// time.set and time.get, for the GameTime that every world has.
void register_game_time(Registry& registry);

}  // namespace orrery
