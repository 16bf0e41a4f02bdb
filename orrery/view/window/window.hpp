#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/view/rhi/native_window.hpp>
#include <orrery/world/devices/controls.hpp>
#include <orrery/world/devices/text_event.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

class Embedding;

struct WindowOptions {
  std::string title = "Orrery";
  rhi::Size size{1280, 720};  ///< In the desktop's units, which may be several pixels each.
  bool resizable = true;
  std::shared_ptr<Embedding> embedding;  ///< In place of a window on the desktop.
};

/// What happened between two polls.
struct WindowEvents {
  bool close_requested = false;
  bool resized = false;
  bool focus_lost = false;
  /// In order, with no key repeats. Losing the focus releases every key that was held.
  std::vector<DeviceEvent> devices;
  std::vector<TextEvent> texts;

  void append(const WindowEvents& later);
};

/// A window on X11 or Wayland, with the input devices. A process has one at a time, on its main
/// thread. The window must outlive a device that draws to it.
class Window {
 public:
  static Result<Window> open(const WindowOptions& options);

  Window(Window&& other) noexcept;
  Window& operator=(Window&& other) noexcept;
  ~Window();

  /// Never waits.
  WindowEvents poll();

  /// In pixels, or zero while the window is minimised.
  [[nodiscard]] rhi::Size size() const;
  /// Null for a window on the desktop, which alone is native.
  [[nodiscard]] Embedding* embedding() const;
  [[nodiscard]] rhi::NativeWindow native() const;

  /// A captured mouse is hidden, and moves without meeting an edge. The desktop has it back for as
  /// long as the window lacks the focus.
  void capture_mouse(bool captured);
  [[nodiscard]] bool mouse_captured() const;

  /// With a caret, as left, top, right and bottom in pixels, keys also make text, and an input
  /// method may open beside it.
  void take_text(std::optional<Vec4> caret);
  void set_clipboard(const std::string& text);
  /// Empty for an embedding.
  [[nodiscard]] std::string clipboard() const;

  /// A `size` of zero is the desktop's for the full screen, and else leaves the window as it is. An
  /// embedding ignores this.
  void set_mode(bool fullscreen, rhi::Size size);

  /// Strengths are from 0 to 1. It does nothing to a gamepad that is gone, or has no motors.
  void rumble(std::uint64_t gamepad, float low, float high, float seconds);

 private:
  struct State;
  explicit Window(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery
