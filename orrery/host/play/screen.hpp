#pragma once

#include <orrery/host/gpu/survey.hpp>
#include <orrery/host/session/modules.hpp>
#include <orrery/view/quality/governor.hpp>
#include <orrery/view/render/renderer.hpp>
#include <orrery/view/render/sensors.hpp>
#include <orrery/view/ui/drawing.hpp>
#include <orrery/view/window/window.hpp>

#include <atomic>
#include <mutex>

namespace orrery {

namespace ui {
class Interface;
}

struct ScreenOptions {
  /// Without one, frames get the tier that suits the GPU and may move from it, and pictures `high`.
  std::optional<Quality> quality;
  std::size_t texture_budget = default_texture_budget;
  bool shows_stats = false;
  SurveyOptions survey;
  /// Without one, frames may be upscaled while they have no tier either.
  std::optional<float> scale;
  RenderEffects without;
};

/// The GPU, and perhaps a window. Neither is opened until it is needed, so a run that draws nothing
/// touches no device. Any thread may draw; the window's events belong to the one that opened it.
///
/// A lost device is opened again, and if it is lost twice, the next best takes its place. The frame
/// or picture is then drawn anyway.
class Screen {
 public:
  explicit Screen(Log log, ScreenOptions options = {});
  ~Screen();

  /// Before anything is drawn.
  Result<> open_window(const WindowOptions& options);
  /// Null if there is none.
  [[nodiscard]] Window* window() { return window_ ? &*window_ : nullptr; }

  /// Draws to the window, whose size is `size`, or without one to a picture that is thrown away.
  /// False if the window took nothing.
  Result<bool> draw(const Extract& extract, rhi::Size size, const RenderOptions& options = {});
  /// `effects`, if given, is set to those that its scene asks for.
  Result<Image> picture(const Extract& extract, rhi::Size size, RenderOptions options = {},
                        std::vector<EffectUse>* effects = nullptr);
  /// The bytes of a PNG file.
  Result<std::string> capture(const Extract& extract, rhi::Size size,
                              const RenderOptions& options = {});

  /// Small pictures of many worlds, in one batch.
  Result<> sense(const SensorOrder& order);

  struct Frame {
    Image image;
    RenderStats stats;
    std::vector<ui::WidgetArea> widgets;
  };
  /// One of a row of frames, for a caller that shows them itself. Unlike a picture, it waits for no
  /// texture, and has the tier that suits the GPU.
  Result<Frame> frame(const Extract& extract, rhi::Size size, RenderOptions options = {});

  struct Report {
    RenderStats stats;
    Value graph;
  };
  /// Of the window's last frame; or without a window, of a frame like it that is drawn now.
  Result<Report> report(const Extract& extract, rhi::Size size);
  /// Of the last frame or picture.
  std::vector<Error> shader_problems();

  /// For every frame and picture from now on, on this device and on any that takes its place.
  void add_pass(CustomPass pass);
  /// Lends the device, and the renderer's scope for guests. No frame is drawn meanwhile.
  Result<> with_device(FunctionRef<Result<>(rhi::Device&, rhi::GpuScope&)> work);

  /// The GPU in use, as RatedGpu::to_value has it, with the `quality` that frames now have.
  Result<Value> describe();
  /// As ScreenOptions::quality.
  Result<> set_quality(std::optional<Quality> quality);
  /// These two are as in ScreenOptions.
  void set_scale(std::optional<float> scale);
  void leave_out(RenderEffects effects);
  void set_vsync(bool vsync) { vsync_ = vsync; }
  /// Acts out a driver's failure.
  Result<> lose_device();

 private:
  /// In the order in which they depend on each other.
  struct Gpu {
    RatedGpu rated;
    std::optional<GpuRecords::Marker> marker;  ///< Once it draws frames.
    std::unique_ptr<rhi::Device> device;
    rhi::Owned<rhi::Texture> unseen;
    rhi::Size unseen_size;
    std::optional<Renderer> renderer;
    std::shared_ptr<SensorRenderer> sensors;  ///< A game that has no use for one links none of it.
    std::optional<QualityGovernor> governor;
  };

  Result<> open_gpu();
  Result<> try_gpu(const RatedGpu& rated);
  /// Opens a GPU if none is open, and runs `work` again for as long as that is lost and replaced.
  Result<> with_gpu(FunctionRef<Result<>(Gpu&)> work);
  Result<bool> draw_frame(Gpu& gpu, const Extract& extract, rhi::Size size, RenderOptions options);
  /// Draws the widgets as they are at rest, unless the caller has.
  void add_interface(const Extract& extract, rhi::Size size, RenderOptions& options);
  /// Adds what was chosen for the whole screen, apart from the tier.
  void add_choices(RenderOptions& options) const;
  void govern(Gpu& gpu, double seconds_spent);

  Log log_;
  std::atomic<bool> vsync_ = true;
  std::mutex mutex_;  ///< Over all below but the window.
  ScreenOptions options_;
  std::optional<Window> window_;
  std::optional<rhi::NativeWindow> native_window_;
  /// One that has failed this screen gains a rejection.
  std::optional<std::vector<RatedGpu>> candidates_;
  std::vector<CustomPass> passes_;
  std::unique_ptr<Gpu> gpu_;
  std::unique_ptr<ui::Interface> still_interface_;
  std::optional<double> last_loss_;  ///< Of the candidate in use.
};

inline constexpr rhi::Size default_picture_size{1280, 720};

/// Reads "1280x720".
Result<rhi::Size> parse_size(std::string_view text);
/// Refuses a name that does not end in ".png", so that a slip cannot replace a scene with a
/// picture.
Result<> check_picture_path(std::string_view path);

/// The world as it stands, with what its scripts draw in `update`. In a game over a network, give
/// the player whose view it is.
Result<Extract> still_extract(World& world, std::optional<std::uint32_t> player = {});

/// The view.* and camera.* commands. The module keeps the screen, and must outlive their use. The
/// registry does not, since the screen keeps the last snapshot that it drew, and that its registry.
Module view_commands(std::shared_ptr<Screen> screen);

}  // namespace orrery
