#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/profile/profiler.hpp>
#include <orrery/view/quality/quality.hpp>
#include <orrery/view/rhi/native_window.hpp>
#include <orrery/world/commands/registry.hpp>

// All that a C++ game is to the engine. docs/cpp-sdk.md is the manual.

namespace orrery {

class Assets;
class Context;
class Folder;
class JobScope;
class Log;
class WorldView;
struct CustomPass;
struct DeviceEvent;
struct Input;
struct Overlay;

namespace rhi {
class Device;
class GpuScope;
}  // namespace rhi

/// How the game would like to be shown. A flag on the command line overrides it.
struct Configuration {
  std::string title;  ///< It starts as the project's name.
  rhi::Size size{1280, 720};
  bool resizable = true;
  std::optional<Quality> quality;           ///< By default, what suits the GPU.
  std::optional<double> frames_per_second;  ///< The most, in a window.
};

/// Any callback may be left out.
struct Game {
  // The simulation. These run wherever the game's worlds do, in tests and replays too, perhaps many
  // times and on many threads. They keep nothing outside the world.

  /// Adds the game's components, resources, events, systems and commands.
  std::function<void(Registry&)> declare;
  /// Runs at the start of a world's first tick, when its scene has loaded. A fork or a saved game
  /// has its work already, and a rewind to tick 0 takes that back.
  std::function<Result<>(World&)> create_world;
  /// Runs when a world that has played is stopped, replaced or dropped. A fork is such a world.
  std::function<Result<>(World&)> destroy_world;

  // The program around it. These run on the main thread, and only where the game is played. They
  // may keep what they like, since they cannot change a world but through Context::send.

  /// Before there is a window or a device.
  std::function<void(Configuration&)> configure;
  /// Before the first tick. An error ends the run.
  std::function<Result<>(Context&)> start;
  /// Once a frame, after its ticks. `seconds` is 0 while the game is paused.
  std::function<Result<>(Context&, double seconds)> update;
  /// Last, unless `start` failed. The worlds are gone, and the game's tasks have been joined.
  std::function<void(Context&)> shut_down;
};

/// The project defines this. It is called once.
Game make_game();

/// What the loader lends to a game, from `start` until its last task has ended.
class Context {
 public:
  // These are for the callbacks, and what they give is good until the callback returns.

  /// As the last tick left it.
  [[nodiscard]] virtual const WorldView& world() const = 0;
  /// The actions, as that tick saw them.
  [[nodiscard]] virtual const Input& input() const = 0;
  /// Keys, buttons and movements since the last `update`, whatever they are bound to.
  [[nodiscard]] virtual std::span<const DeviceEvent> device_events() const = 0;
  /// Lines and text for this frame alone.
  [[nodiscard]] virtual Overlay& overlay() = 0;
  /// With no window of its own, a game reads back only what it has set.
  [[nodiscard]] virtual std::string clipboard() const = 0;
  virtual void set_clipboard(const std::string& text) = 0;

  // Any thread may use the rest.

  /// Queues a command that edits the world or gives it input. It runs before the next tick, and is
  /// logged as a player's input is. If it fails then, the log says so.
  virtual Result<> send(std::string_view method, Value params = {}) = 0;

  /// True if there is no window. The device is then opened only if the game asks for it.
  [[nodiscard]] virtual bool headless() const = 0;
  [[nodiscard]] virtual const Assets& assets() const = 0;
  /// The project. In an export: the player's own folder, with the game's content laid over it.
  [[nodiscard]] virtual const Folder& files() const = 0;
  [[nodiscard]] virtual const Log& log() const = 0;

  /// Its jobs are never cancelled: they are joined before `shut_down`, and again after it.
  [[nodiscard]] virtual JobScope& tasks() = 0;
  /// Lends the device, and a scope that is joined as tasks() is. If the device is lost meanwhile,
  /// `work` runs again on the next one, so it keeps no resource but in a task's `done`. Neither of
  /// those, nor a render pass, may call this or add_render_pass.
  virtual Result<> with_gpu(FunctionRef<Result<>(rhi::Device&, rhi::GpuScope&)> work) = 0;
  virtual void add_render_pass(CustomPass pass) = 0;

  /// Times its own life, for --profile and the editor's profiler. `name` must outlive it.
  [[nodiscard]] virtual Zone zone(std::string_view name) const = 0;

  /// Ends the run in good order, before the next tick.
  virtual void request_quit() = 0;
  /// True once the run is ending, for whatever reason. A long task polls it.
  [[nodiscard]] virtual bool quitting() const = 0;

 protected:
  ~Context() = default;
};

}  // namespace orrery
