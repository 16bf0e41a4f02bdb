#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

inline constexpr std::uint32_t max_players = 64;
inline constexpr std::string_view default_context = "default";

enum class ActionType : std::uint8_t { button, axis, vector };

struct Binding {
  SharedString control;  ///< Or a chord of them, joined by '+'.
  std::optional<Vec2> scale;
  std::optional<float> dead_zone;
  std::optional<std::uint32_t> player;
  Vec4 area{0, 0, 1, 1};

  /// Whether this player's devices work it.
  [[nodiscard]] bool belongs_to(std::uint32_t who) const;
};

struct Action {
  SharedString name;
  ActionType type = ActionType::button;
  SharedArray<Binding> bindings;
  SharedArray<SharedString> contexts;  ///< None stands for the default one.
};

struct InputContext {
  SharedString name;
  bool exclusive = false;
  bool frees_mouse = false;
};

/// A game's actions, and the controls that drive them. A world finds it among its services.
struct InputMap {
  bool capture_mouse = false;
  std::uint32_t players = 1;
  SharedArray<std::uint32_t> gamepad_order;
  SharedArray<InputContext> contexts;
  SharedArray<Action> actions;

  // Each error suggests the nearest name.
  [[nodiscard]] Result<const Action*> action(std::string_view name) const;
  [[nodiscard]] Result<InputContext> context(std::string_view name) const;
  [[nodiscard]] Result<> check_player(std::uint32_t player) const;

  /// The contexts that are in force, from the top down, when these are on the stack above the
  /// default one.
  [[nodiscard]] std::vector<InputContext> in_force(std::span<const SharedString> stack) const;
};

/// How many of the contexts that are in force are above the action's highest. Nothing if it is
/// silent.
std::optional<std::size_t> depth_of(const Action& action, std::span<const InputContext> in_force);

/// The controls of a chord, or the one control.
std::vector<std::string_view> parts_of(std::string_view control);

void describe(Describer<ActionType>& type);
void describe(Describer<Binding>& type);
void describe(Describer<Action>& type);
void describe(Describer<InputContext>& type);
void describe(Describer<InputMap>& type);

/// Reads the text of config/input.json.
Result<InputMap> parse_input_map(std::string_view text);

/// Whether an action of its type can have these.
Result<> check_bindings(const Action& action, std::span<const Binding> bindings);

}  // namespace orrery
