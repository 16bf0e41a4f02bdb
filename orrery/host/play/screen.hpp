#pragma once

#include <orrery/host/session/modules.hpp>
#include <orrery/view/render/renderer.hpp>
#include <orrery/view/window/window.hpp>

#include <mutex>

namespace orrery {

/// The GPU, and perhaps a window. Neither is opened until it is needed, so a run that draws nothing
/// touches no device. Any thread may take a picture; the window belongs to the one that opened it.
class Screen {
 public:
  /// `texture_budget` takes the place of that in any RenderOptions.
  explicit Screen(Log log, std::size_t texture_budget = default_texture_budget)
      : log_(std::move(log)), texture_budget_(texture_budget) {}

  /// Before anything is drawn.
  Result<> open_window(const WindowOptions& options);
  /// Null if there is none.
  [[nodiscard]] Window* window() { return window_ ? &*window_ : nullptr; }

  /// Draws to the window, or, without one, to a picture of `size` that is thrown away. False if the
  /// window took nothing.
  Result<bool> draw(const Extract& extract, rhi::Size size, RenderOptions options = {});
  Result<Image> picture(const Extract& extract, rhi::Size size, RenderOptions options = {});
  /// The bytes of a PNG file.
  Result<std::string> capture(const Extract& extract, rhi::Size size,
                              const RenderOptions& options = {});

 private:
  Result<Renderer*> renderer();

  Log log_;
  std::size_t texture_budget_;
  std::mutex mutex_;  ///< Over the device and the renderer.
  std::optional<Window> window_;
  std::unique_ptr<rhi::Device> device_;
  std::optional<Renderer> renderer_;
};

inline constexpr rhi::Size default_picture_size{1280, 720};

/// Reads "1280x720".
Result<rhi::Size> parse_size(std::string_view text);
/// Refuses a name that does not end in ".png", so that a slip cannot replace a scene with a
/// picture.
Result<> check_picture_path(std::string_view path);

/// The world as it stands, with what its scripts draw in `update`.
Result<Extract> still_extract(World& world, const Registry& registry);

/// The view.* and camera.* commands.
Module view_commands(std::shared_ptr<Screen> screen);

}  // namespace orrery
