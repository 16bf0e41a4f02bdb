#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class Registry;
class World;
struct Action;

struct ActionState {
  SharedString name;
  Vec2 value;  ///< A button or an axis uses x.
  // Since the last tick. A tap between two ticks sets both.
  bool pressed = false;
  bool released = false;
  Vec2 wanted;  ///< What it was set to. While its context is silent, that is not its value.

  [[nodiscard]] bool held() const { return value != Vec2(); }
  bool operator==(const ActionState&) const = default;
};

/// The controls that a player has put in place of the map's.
struct ReboundAction {
  SharedString action;
  SharedArray<SharedString> controls;

  bool operator==(const ReboundAction&) const = default;
};

/// What the game has asked of the window's bindings.
enum class BindingRequest : std::uint8_t { none, rebind, reset };

struct PlayerInput {
  SharedArray<ActionState> active;     ///< Sorted by name. An action at rest is left out.
  SharedArray<SharedString> contexts;  ///< The stack above the default one, from the bottom up.
  // The window reports these two.
  bool has_gamepad = false;
  SharedArray<ReboundAction> rebound;
  BindingRequest request = BindingRequest::none;
  SharedString request_action;
  std::uint32_t request_slot = 0;  ///< From 1, or 0 for none.

  bool operator==(const PlayerInput&) const = default;
};

/// The resource through which all play reaches a world. Only the input commands write it, so a
/// player, an agent and a replay are alike. Players count from 1.
struct Input {
  SharedArray<PlayerInput> players;  ///< Those at the end who have only defaults are left out.

  [[nodiscard]] PlayerInput player(std::uint32_t number) const;
  [[nodiscard]] ActionState state(std::string_view action, std::uint32_t player = 1) const;
};

/// Asks the window to shake a player's gamepads.
struct Rumble {
  std::uint32_t player = 1;
  float low = 0;
  float high = 0;
  float seconds = 0;
};

void describe(Describer<ActionState>& type);
void describe(Describer<ReboundAction>& type);
void describe(Describer<BindingRequest>& type);
void describe(Describer<PlayerInput>& type);
void describe(Describer<Input>& type);
void describe(Describer<Rumble>& type);

/// What input.set does, for an action and a player that the world's InputMap has. False if none of
/// the action's contexts is in force.
bool set_action(World& world, const Action& action, Vec2 value, std::uint32_t player);

void register_input(Registry& registry);

}  // namespace orrery
