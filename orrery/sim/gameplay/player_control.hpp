#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

/// Has a player's actions move an entity and use its Weapon and Abilities. It moves through its
/// NavAgent or its Character, or with neither, by its Transform.
struct PlayerControl {
  std::uint32_t player = 1;
  bool enabled = true;
  SharedString move;
  Entity camera;
  float speed = 5;
  bool turns = true;
  SharedString jump;
  SharedString aim;
  SharedString go;
  SharedString attack;
  SharedArray<SharedString> abilities;
};

void describe(Describer<PlayerControl>& type);

}  // namespace orrery
