#pragma once

// What a game's simulation knows of its players. It holds no socket, and is the same with or
// without a network: all that happens to it comes as commands, so any match can be replayed.
// docs/multiplayer.md is the manual.

namespace orrery {

class Registry;

/// It needs register_gameplay, register_fog, register_gui and register_scripts.
void register_net(Registry& registry);

}  // namespace orrery
