#pragma once

#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/rebindings.hpp>
#include <orrery/world/devices/controls.hpp>

#include <limits>
#include <memory>

namespace orrery {

struct InputCommand {
  std::string_view method;  ///< "input.set" or "input.report"
  Value params;
};

/// Turns what players do between frames into commands between ticks. Frames and ticks do not line
/// up, so events wait here: each press lasts at least one tick, and is seen exactly once.
class ActionMapper {
 public:
  explicit ActionMapper(InputMap map = {});
  ~ActionMapper();

  /// For another world, or another map. What is held stays held, and is sent again.
  void set_map(InputMap map);
  void set_rebindings(Rebindings rebindings);
  /// The rebindings, if a player has changed them since the last call.
  std::optional<Rebindings> take_changed_rebindings();

  void add(const DeviceEvent& event);
  /// Lets go of everything, for when the window loses the focus.
  void release_all();
  /// Takes the events that wait without a tick, so that taps among them are dropped.
  void skip_events();

  /// What to send before the next tick of the world that has `input`, for the events up to a time.
  std::vector<InputCommand> next_tick(const Input& input,
                                      double until = std::numeric_limits<double>::infinity());

  /// By DeviceEvent::device.
  [[nodiscard]] std::vector<std::uint64_t> gamepads_of(std::uint32_t player) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
