#pragma once

#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/view/ui/interface.hpp>
#include <orrery/view/window/window.hpp>

namespace orrery::detail {

/// Between a window and the widgets of the world that it shows.
class WindowInterface {
 public:
  WindowInterface(const Log& log, Window& window) : log_(log), window_(window), interface_(log) {}

  /// Takes what the widgets use out of a frame's events, and leaves the rest for the game.
  void sift(WindowEvents& events, bool paused);
  /// Gives the world what the player has done to its widgets.
  /// A world that is shared is not told what this one window wants.
  void before_tick(SessionCall& call, bool reports);
  void after_tick(const Input& input);
  std::shared_ptr<const ui::Drawing> show(const Extract& extract, rhi::Size size, double seconds);

  [[nodiscard]] bool has_modal() const { return interface_.wants().modal; }

 private:
  Log log_;
  Window& window_;
  ui::Interface interface_;
  bool rebinding_ = false;  ///< The next press is for the game, whatever it is.
};

}  // namespace orrery::detail
