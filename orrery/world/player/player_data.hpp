#pragma once

#include <orrery/world/reflect/describe.hpp>

// What belongs to the player and outlasts a run. Both are resources that only commands write. A
// window gives a world the remembered ones as recorded input, and writes changes to a file.

namespace orrery {

class Registry;

struct Settings {
  bool fullscreen = false;
  Vec2 resolution;  ///< Zero leaves the window as it is.
  bool vsync = true;
  SharedString language;  ///< Empty for the project's first.

  bool operator==(const Settings&) const = default;
};

inline constexpr std::size_t max_storage_size = std::size_t{1} << 20;  ///< As JSON, in bytes.

/// The game's own data, such as the level that was reached.
struct PlayerStorage {
  Value values = Value::object();
};

/// Asks the window to close.
struct Quit {
  std::uint64_t tick = 0;
};

void describe(Describer<Quit>& type);
void describe(Describer<Settings>& type);
void describe(Describer<PlayerStorage>& type);

void register_player_data(Registry& registry);

}  // namespace orrery
