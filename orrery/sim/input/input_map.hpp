#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

enum class ActionType : std::uint8_t { button, axis, vector };

struct Binding {
  SharedString control;
  Vec2 scale{1, 0};
};

struct Action {
  SharedString name;
  ActionType type = ActionType::button;
  SharedArray<Binding> bindings;
};

/// A game's actions, and the controls that drive them. A world finds it among its services.
struct InputMap {
  bool capture_mouse = false;
  SharedArray<Action> actions;

  /// The error suggests the nearest name.
  [[nodiscard]] Result<const Action*> action(std::string_view name) const;
};

void describe(Describer<ActionType>& type);
void describe(Describer<Binding>& type);
void describe(Describer<Action>& type);
void describe(Describer<InputMap>& type);

/// Reads the text of config/input.json.
Result<InputMap> parse_input_map(std::string_view text);

}  // namespace orrery
