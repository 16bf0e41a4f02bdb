#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/view/render/stats.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/visual/extract.hpp>

#include <memory>
#include <optional>

namespace orrery {

struct CustomPass;

namespace rhi {
class GpuScope;
}

namespace ui {
struct Drawing;
}

/// What a picture shows of the interface.
enum class UiLayer : std::uint8_t { over, alone, off };

inline constexpr std::size_t default_texture_budget = std::size_t{1} << 30;

struct RenderOptions {
  /// By default `high`, and then an image has MSAA in place of its TAA, and finer meshes. A GPU
  /// without compute draws every tier as `compatibility`.
  std::optional<Quality> quality;
  std::optional<Antialiasing> antialiasing;  ///< In place of the tier's.
  std::optional<Viewpoint> viewpoint;        ///< In place of the scene's cameras.
  Entity camera;  ///< With a viewpoint: the camera whose PostProcess it has.
  /// In place of the scene's background. The picture has the nearest 8-bit sRGB colour to it.
  std::optional<Color> background;
  bool cull = true;  ///< Turning it off changes the cost, and never the picture.
  bool shows_stats = false;
  /// Otherwise a material shows its plain colour until its textures have loaded. By default it
  /// waits only for an image.
  std::optional<bool> waits_for_textures;
  std::size_t texture_budget = default_texture_budget;  ///< In bytes, for those of .material files.
  std::shared_ptr<const ui::Drawing> interface;         ///< As ui::Interface has drawn the extract.
  UiLayer layer = UiLayer::over;  ///< Alone, what it does not cover is transparent.
  RenderEffects without;          ///< Effects to leave out, though the scene asks for them.
  float scale = 1;                ///< As Rendering::scale. The smaller of the two counts.
  /// For frames that are drawn only when something changes. Probes then catch up within the frame,
  /// as they do for an image.
  bool stands_alone = false;
};

/// Draws extracts. It keeps only caches, so it can be given any tick of any world in any order. It
/// is used from one thread at a time.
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

  /// Needs no display, and waits for the GPU. The image owes nothing to earlier frames: with TAA,
  /// it is drawn as often as that needs to settle.
  Result<Image> draw_to_image(const Extract& extract, const Assets& assets, rhi::Size size,
                              const RenderOptions& options = {});

  /// A frame like those of a window, read back. It waits for the GPU.
  Result<Image> draw_and_read(const Extract& extract, const Assets& assets, rhi::Size size,
                              const RenderOptions& options = {});

  /// A texture of the caller's to draw sRGB values to, in the format rgba8 or bgra8.
  struct Target {
    rhi::Texture texture;
    rhi::Format format = rhi::Format::rgba8;
    rhi::Size size;
  };

  /// Submits the frame. It waits only if the GPU has yet to finish the two before.
  Result<> draw(const Extract& extract, const Assets& assets, const Target& target,
                const RenderOptions& options = {});
  /// Waits for every frame so far.
  Result<> finish();

  /// For every frame from now on, after the passes that were added before it.
  void add_pass(CustomPass pass);
  /// For work on the device that is not the renderer's own. Each frame completes what is finished.
  [[nodiscard]] rhi::GpuScope& guest_tasks();

  /// Of the last frame that the GPU is known to have finished.
  [[nodiscard]] const RenderStats& stats() const;
  /// The render graph of the last frame.
  [[nodiscard]] Value graph() const;
  /// Why any of the project's shaders does not compile as it now stands.
  [[nodiscard]] std::vector<Error> shader_problems() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
