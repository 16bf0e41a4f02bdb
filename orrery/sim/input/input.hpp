#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class Registry;

struct ActionState {
  SharedString name;
  Vec2 value;  ///< A button or an axis uses x.
  // Since the last tick. A tap between two ticks sets both.
  bool pressed = false;
  bool released = false;

  [[nodiscard]] bool held() const { return value != Vec2(); }
};

/// The resource through which all play reaches a world. Only the command input.set writes it, so a
/// player, an agent and a replay are alike.
struct Input {
  SharedArray<ActionState> active;  ///< Sorted by name. An action at rest is left out.

  [[nodiscard]] ActionState state(std::string_view action) const;
};

void describe(Describer<ActionState>& type);
void describe(Describer<Input>& type);

void register_input(Registry& registry);

}  // namespace orrery
