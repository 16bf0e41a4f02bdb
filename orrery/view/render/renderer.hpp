#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/device.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/visual/extract.hpp>

#include <memory>
#include <optional>

namespace orrery {

enum class Quality : std::uint8_t {
  fast,  ///< FXAA, and smaller shadow maps.
  fine,  ///< MSAA with four samples.
};

inline constexpr std::size_t default_texture_budget = std::size_t{1} << 30;

struct RenderOptions {
  std::optional<Quality> quality;      ///< By default `fine` for an image, and else `fast`.
  std::optional<Viewpoint> viewpoint;  ///< In place of the scene's camera.
  /// In place of the scene's background. The picture has the nearest 8-bit sRGB colour to it.
  std::optional<Color> background;
  bool cull = true;  ///< Turning it off changes the cost, and never the picture.
  /// Otherwise a material shows its plain colour until its textures have loaded. By default it
  /// waits only for an image.
  std::optional<bool> waits_for_textures;
  std::size_t texture_budget = default_texture_budget;  ///< In bytes, for those of .material files.
};

struct RenderStats {
  std::uint32_t draw_calls = 0;         ///< In all passes, with compute dispatches.
  std::uint32_t instances = 0;          ///< MeshRenderers that are not hidden.
  std::uint32_t visible_instances = 0;  ///< Those of them in the camera's frustum.
  std::uint64_t triangles = 0;          ///< Of meshes, as the camera draws them.
  std::uint32_t textures_loading = 0;
  std::size_t texture_bytes = 0;  ///< What counts against the budget.
};

/// Draws extracts. It keeps only caches, so it can be given any tick of any world in any order.
/// Pipelines, meshes and glyphs are made on first use.
class Renderer {
 public:
  /// `device` must outlive the renderer. What is wrong with a scene goes to `log`, once.
  Renderer(rhi::Device& device, Log log);
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// Draws to the device's window, whose size in pixels is `size`, and shows the picture. False if
  /// the window could not take one, as while it is minimised.
  Result<bool> draw_to_window(const Extract& extract, const Assets& assets, rhi::Size size,
                              const RenderOptions& options = {});

  /// Needs no display. It waits for the GPU.
  Result<Image> draw_to_image(const Extract& extract, const Assets& assets, rhi::Size size,
                              const RenderOptions& options = {});

  /// A texture of the caller's to draw sRGB values to, in the format rgba8 or bgra8.
  struct Target {
    rhi::Texture texture;
    rhi::Format format = rhi::Format::rgba8;
    rhi::Size size;
  };

  /// Submits the frame, and does not wait for it.
  Result<> draw(const Extract& extract, const Assets& assets, const Target& target,
                const RenderOptions& options = {});

  /// Of the last frame.
  [[nodiscard]] const RenderStats& stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
