#pragma once

namespace orrery {

class Registry;

/// The commands that teach the engine and find faults in a game: discover, explain and diagnose.
void register_guide(Registry& registry);

}  // namespace orrery
