#pragma once

#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/devices/controls.hpp>

#include <map>

namespace orrery::detail {

/// Where every key, button, stick and finger is, and who has which gamepad.
class Devices {
 public:
  /// Deals the gamepads again if the players or their order have changed.
  void set_players(const InputMap& map);
  void apply(const DeviceEvent& event);
  /// Lets go of everything. Gamepads stay plugged in.
  void release_all();
  /// Movements last one tick.
  void forget_movements();

  /// 0 for one that is not plugged in, or that nobody gets.
  [[nodiscard]] std::uint32_t owner_of(std::uint64_t gamepad) const;
  [[nodiscard]] std::vector<std::uint64_t> gamepads_of(std::uint32_t player) const;

  /// One control, for a binding of this player: the strongest of their gamepads', past its dead
  /// zone. A number is in x.
  [[nodiscard]] Vec2 read(std::string_view control, const Binding& binding,
                          std::uint32_t player) const;

 private:
  using Values = std::map<std::string_view, float>;

  struct Gamepad {
    std::uint64_t id = 0;
    std::uint32_t player = 0;
    Values values;
  };

  struct Finger {
    std::uint64_t id = 0;
    Vec2 landed;
    Vec2 landed_pixel;
    Vec2 position;
    Vec2 pixel;
    Vec2 moved;
  };

  void plug_in(std::uint64_t id);
  void touch(const DeviceEvent& event);
  [[nodiscard]] Vec2 read_touch(std::string_view control, const Binding& binding) const;

  std::vector<std::uint32_t> order_ = {1};
  Values desk_;  ///< The keyboard and the mouse.
  Vec2 pointer_;
  Vec2 ground_;
  std::vector<Gamepad> gamepads_;  ///< In the order they were plugged in.
  std::vector<Finger> fingers_;    ///< In the order they landed.
};

/// The stick that a control is a part of, or else the control.
std::string_view whole_control(std::string_view control);

}  // namespace orrery::detail
