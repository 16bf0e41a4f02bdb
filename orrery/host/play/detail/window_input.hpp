#pragma once

#include <orrery/host/play/detail/player_file.hpp>
#include <orrery/host/play/detail/window_interface.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/input/action_mapper.hpp>
#include <orrery/view/window/window.hpp>

namespace orrery::detail {

/// Between a window's devices and the world that it shows.
class WindowInput {
 public:
  /// The screen has a window.
  WindowInput(Session& session, Screen& screen);

  /// For when the world may be another, or have another map.
  void follow(const World& world);
  void take(WindowEvents events, bool paused);
  /// Gives the world what happened up to a time, by wall_seconds().
  Result<> before_tick(SessionCall& call, double until);
  void after_tick(const World& world);
  /// The widgets, for a frame of this size.
  std::shared_ptr<const ui::Drawing> show(const Extract& extract, rhi::Size size, double seconds);

  [[nodiscard]] bool asked_to_quit() const { return asked_to_quit_; }

 private:
  /// Whether the event is for the game, and not for capturing the mouse.
  bool reaches_game(const DeviceEvent& event);
  void obey_settings();
  void follow_bindings_file();
  void remember(const Rebindings& rebindings);

  Session& session_;
  Screen& screen_;
  Window& window_;
  WindowInterface interface_;
  PlayerFile player_;
  Settings obeyed_;
  std::uint64_t tick_ = 0;
  bool asked_to_quit_ = false;
  ActionMapper mapper_;
  bool wants_mouse_ = false;  ///< The map asks for it.
  bool mouse_freed_ = false;  ///< A context or a modal has given it back.
  double next_look_ = 0;
  std::optional<std::string> file_text_;  ///< The bindings file as it was last seen.
};

}  // namespace orrery::detail
