#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class Registry;
class WorldView;

enum class UiAction : std::uint8_t { click, change, submit, menu, cancel, focus };

/// All that the interface tells a game. It has no pixels, so a replay fits any screen.
struct UiEvent {
  UiAction action = UiAction::click;
  Entity widget;
  SharedArray<Entity> above;
  SharedString name;
  Value value;
};

/// What the game and the view know of each other. Hover, presses and scrolling stay in the view.
struct UiState {
  // As the window last reported.
  bool wants_pointer = false;
  bool wants_keyboard = false;
  Entity focus;
  // As the game last asked. The view obeys when the count changes.
  Entity asked_focus;
  std::uint32_t times_asked = 0;
};

void describe(Describer<UiAction>& type);
void describe(Describer<UiEvent>& type);
void describe(Describer<UiState>& type);

/// The components that make a widget's look, with the Hierarchy that orders them.
std::span<const Type* const> widget_types();

/// False also for a world that knows no widgets.
bool has_widgets(const WorldView& world);

/// It needs register_scene, register_player_data and register_input.
void register_gui(Registry& registry);

}  // namespace orrery
