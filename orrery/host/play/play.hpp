#pragma once

#include <orrery/host/netplay/options.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/replay/divergence.hpp>
#include <orrery/host/session/session.hpp>

#include <atomic>

namespace orrery {

/// Takes part in the frame loop, on its thread, while that holds the main world.
class FrameGuest {
 public:
  /// It may give the world commands.
  virtual void before_tick(FunctionRef<Result<Value>(const Command&, const Value&)> give) = 0;
  /// After a frame's ticks, with the events since the last call. It does not change the world.
  virtual Result<> frame(World& world, double seconds, std::span<const DeviceEvent> events,
                         Overlay& overlay) = 0;
  [[nodiscard]] virtual bool quitting() const = 0;

 protected:
  ~FrameGuest() = default;
};

struct PlayOptions {
  std::optional<std::uint64_t> ticks;  ///< Without a count, it plays until it is stopped.
  /// With a window, the most frames a second. Without one, frames of exactly this length follow
  /// each other as fast as they can.
  std::optional<double> frames_per_second;
  bool draw_unseen = false;  ///< Without a window, draw each frame anyway.
  rhi::Size size = default_picture_size;
  bool sync_test = false;
  std::string record_path;
  std::string audio_path;  ///< A .wav for the sound of each tick. Only a window's run is heard.
  const std::atomic<bool>* stop = nullptr;       ///< Setting it ends the run in good order.
  std::atomic<std::uint64_t>* frames = nullptr;  ///< Counts them, for whoever looks for a hang.
  FrameGuest* guest = nullptr;
  /// In a game over a network, ticks take their real time, and `ticks` is the number of the last.
  NetOptions net;
  bool shows_link = false;
};

struct PlayOutcome {
  std::uint64_t frames = 0;
  double dropped_seconds = 0;  ///< Wall time that the simulation could not keep up with.
  std::optional<Divergence> divergence;
  Value net;  ///< What net.status last gave, if it was a game over a network.
  std::optional<Error> net_failure;  ///< What ended that too soon.
  Snapshot shown;                    ///< What its player last saw.
};

/// The frame loop: plays the session's main world, in the screen's window if it has one. A
/// recording is written even if the run fails, since that is the one most worth having.
///
/// If the session's Playback is available, commands may come from other threads meanwhile. The loop
/// then obeys sim.pause, and a failed tick pauses the game rather than end the run.
Result<PlayOutcome> play(Session& session, Screen& screen, const PlayOptions& options);

}  // namespace orrery
