#pragma once

#include <orrery/host/play/detail/player_file.hpp>
#include <orrery/host/play/detail/window_interface.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/input/action_mapper.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/window/window.hpp>

namespace orrery::detail {

/// Between a window's devices and the world that it shows.
class WindowInput {
 public:
  /// The screen has a window.
  WindowInput(Session& session, Screen& screen);

  /// For when the world may be another, or have another map.
  void follow(const World& world);
  /// In a game over a network, all the devices are one player's, with the first's bindings.
  void sit_at(std::uint32_t player) { seat_ = player; }
  void take(WindowEvents events, bool paused);
  /// Gives the world what happened up to a time, by wall_seconds(). `shown` is what its player
  /// sees.
  Result<> before_tick(SessionCall& call, const World& shown, double until);
  void after_tick(const World& world);
  /// The widgets, for a frame of this size.
  std::shared_ptr<const ui::Drawing> show(const Extract& extract, rhi::Size size, double seconds);

  [[nodiscard]] bool asked_to_quit() const { return asked_to_quit_; }

 private:
  /// Whether the event is for the game, and not for capturing the mouse.
  bool reaches_game(const DeviceEvent& event);
  /// Sends mouse:ground, which moves with the camera as well as with the mouse.
  void follow_ground(double time);
  /// Of those who are at this machine.
  [[nodiscard]] Input local_input(const World& world) const;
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
  std::optional<std::uint32_t> seat_;
  ActionMapper mapper_;
  bool wants_mouse_ = false;  ///< The map asks for it.
  bool mouse_freed_ = false;  ///< A context or a modal has given it back.
  double next_look_ = 0;
  bool wants_ground_ = false;           ///< The map binds it.
  std::optional<Viewpoint> viewpoint_;  ///< Of the last frame.
  bool flat_ = false;
  Vec2 pointer_{0.5F, 0.5F};
  Vec2 ground_;
  std::optional<std::string> file_text_;  ///< The bindings file as it was last seen.
};

}  // namespace orrery::detail
