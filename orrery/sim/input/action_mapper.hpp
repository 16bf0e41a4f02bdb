#pragma once

#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/devices/controls.hpp>

#include <deque>
#include <map>

namespace orrery {

/// Turns what a player does between frames into input.set commands between ticks. Frames and ticks
/// do not line up, so events wait here: each press lasts at least one tick, and is seen exactly
/// once.
class ActionMapper {
 public:
  explicit ActionMapper(InputMap map);

  void add(const DeviceEvent& event);
  /// Lets go of everything, for when the window loses the keyboard.
  void release_all();

  /// The parameters of the input.set commands to send before the next tick: one for each action
  /// that has changed.
  std::vector<Value> next_tick();

 private:
  void take_events();
  [[nodiscard]] Vec2 value_of(const Action& action) const;

  InputMap map_;
  std::deque<DeviceEvent> waiting_;
  std::map<std::string_view, float> controls_;  ///< Those that are bound.
  std::vector<Vec2> sent_;                      ///< By action.
};

}  // namespace orrery
