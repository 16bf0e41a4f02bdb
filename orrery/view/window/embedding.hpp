#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/view/window/window.hpp>

#include <atomic>
#include <functional>
#include <mutex>

namespace orrery {

/// A part of another program's window, which stands in for one of the desktop's. Any thread may
/// use it.
class Embedding {
 public:
  /// `show` is given each frame, on the thread that drew it.
  explicit Embedding(std::function<void(const Image&)> show) : show_(std::move(show)) {}

  // For the host.

  /// In pixels, or zero while it is hidden.
  void resize(rhi::Size size);
  void add(const WindowEvents& events);
  /// What the game has copied since the last call.
  std::string take_clipboard();

  // For the Window.

  [[nodiscard]] rhi::Size size();
  WindowEvents take_events();
  void set_clipboard(std::string text);
  void show(const Image& frame) const { show_(frame); }

  /// The game sets it, and the host obeys.
  std::atomic<bool> mouse_captured = false;

 private:
  std::function<void(const Image&)> show_;
  std::mutex mutex_;
  rhi::Size size_;
  WindowEvents events_;
  std::string clipboard_;
};

}  // namespace orrery
