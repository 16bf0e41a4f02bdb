#pragma once

#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/input/action_mapper.hpp>
#include <orrery/view/window/window.hpp>

namespace orrery::detail {

/// Between a window's devices and the world that it shows.
class WindowInput {
 public:
  WindowInput(Session& session, Window& window) : session_(session), window_(window) {}

  /// For when the world may be another, or have another map.
  void follow(const World& world);
  void take(const WindowEvents& events, bool paused);
  /// Gives the world what happened up to a time, by wall_seconds().
  Result<> before_tick(SessionCall& call, double until);
  void after_tick(const World& world);

 private:
  /// Whether the event is for the game, and not for capturing the mouse.
  bool reaches_game(const DeviceEvent& event);
  void follow_bindings_file();
  void remember(const Rebindings& rebindings);

  Session& session_;
  Window& window_;
  ActionMapper mapper_;
  bool wants_mouse_ = false;  ///< The map asks for it.
  bool mouse_freed_ = false;  ///< A context has given it back.
  double next_look_ = 0;
  std::optional<std::string> file_text_;  ///< The bindings file as it was last seen.
};

}  // namespace orrery::detail
