#pragma once

#include <orrery/sim/input/detail/devices.hpp>
#include <orrery/sim/input/rebindings.hpp>

namespace orrery::detail {

/// One player's bindings, and what their actions are as the devices stand.
class Wiring {
 public:
  Wiring(const InputMap& map, const Rebindings& rebindings, std::uint32_t player);

  /// Takes the player's stack of contexts. While `deaf`, every action is silent.
  void set_contexts(const InputMap& map, std::span<const SharedString> stack, bool deaf);
  /// Must be called after each change of the devices that may press or let go of something.
  void update(const Devices& devices);
  /// Has what is held now wait until it has been let go.
  void mute_held();

  /// By the map's order of actions.
  [[nodiscard]] std::span<const Vec2> values() const { return values_; }
  [[nodiscard]] bool uses(std::string_view control) const;

 private:
  struct Wire {
    std::size_t action = 0;
    ActionType type = ActionType::button;
    Binding binding;
    std::vector<std::string_view> parts;  ///< They point into the binding's control.
    ControlKind kind = ControlKind::button;
    bool heard = false;    ///< Its context is in force, and none above has taken its control.
    bool engaged = false;  ///< It is held, or for a drag, ready.
    bool muted = false;    ///< It does nothing until it is let go.
    Vec2 value;
  };

  void read(Wire& wire, const Devices& devices) const;
  [[nodiscard]] bool is_part_of_a_chord(const Wire& wire) const;

  std::uint32_t player_;
  std::vector<Wire> wires_;
  std::vector<Vec2> values_;
};

}  // namespace orrery::detail
