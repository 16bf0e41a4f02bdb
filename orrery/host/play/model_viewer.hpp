#pragma once

#include <orrery/host/play/screen.hpp>

#include <atomic>

namespace orrery {

struct ViewerOptions {
  std::string model;
  std::string screenshot;  ///< If given, no window opens.
  rhi::Size size = default_picture_size;
  Framing framing;
  std::optional<Color> background;
  ScreenOptions screen;
  const std::atomic<bool>* stop = nullptr;
  std::string clip;         ///< If given, it plays.
  std::uint64_t ticks = 0;  ///< How far into that it starts.
};

/// Shows a model that belongs to no project, framed and lit. In a window, dragging turns it and the
/// wheel comes closer.
Result<> view_model(const ViewerOptions& options, const Log& log);

}  // namespace orrery
