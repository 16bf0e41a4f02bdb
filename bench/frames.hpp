#pragma once

#include <bench/bench.hpp>
#include <orrery/view/render/renderer.hpp>
#include <orrery/world/ecs/world.hpp>

#include <functional>

// What the benchmarks that draw share. A frame is the tick, the extract, the draw, and the wait
// for the GPU.

namespace orrery {
class Session;
}

namespace orrery::bench {

inline constexpr rhi::Size full_hd{1920, 1080};

enum class Pacing : std::uint8_t {
  serial,  ///< A frame starts when the GPU has finished the one before.
  /// As in a game, it starts while the GPU is at that. Unlike in a game, the tick and the draw
  /// still share one thread.
  overlapped,
};

/// The milliseconds of one frame, and what it drew.
struct FrameSample {
  double tick = 0;
  double draw = 0;
  double wait = 0;
  double whole = 0;
  RenderStats stats;
};

/// Draws a world to a texture of its own, as a game does to its window.
class FramePlayer {
 public:
  /// Without a `path`, the world's camera is used.
  FramePlayer(World& world, rhi::Device& device, const Assets& assets,
              std::function<Viewpoint(std::uint64_t tick)> path = {});

  Result<FrameSample> frame(Pacing pacing = Pacing::serial);
  /// The first frames compile and upload, and are left out. A CPU is not judged, and draws only
  /// two.
  Result<std::vector<FrameSample>> play(int frames, Pacing pacing = Pacing::serial);
  /// A row for the median frame. It writes the last one beside the programs, as NAME.png.
  Result<Row> row(const std::string& name, double target, std::span<const FrameSample> samples);
  /// Plays the frames with each pacing. The row is of the overlapped ones, with the serial ones'
  /// median and parts beside it.
  Result<Row> play_both_ways(const std::string& name, double target, int frames);

  RenderOptions options;  ///< But for the two below, and the path.
  Quality quality = Quality::high;
  bool waits_for_textures = true;  ///< A game does not.

 private:
  World& world_;
  rhi::Device& device_;
  const Assets& assets_;
  std::function<Viewpoint(std::uint64_t)> path_;
  rhi::Owned<rhi::Texture> target_;
  Renderer renderer_;
  Extract extract_{.fraction = 0.5F};
};

/// One of `samples/`, with nothing written to it.
Result<std::unique_ptr<Session>> open_sample(std::string_view name);

/// It has the visual components, and the system that moves a field of cubes.
Result<std::unique_ptr<World>> make_field_world();

inline constexpr float field_spacing = 1.6F;
inline constexpr float cube_size = 0.9F;

/// Adds the sun, the ground, and a square of cubes that all ride a wave and spin.
void add_moving_field(World& world, int side);
/// A circle outside that field, from which every cube is in view. A lap takes 600 ticks.
Viewpoint circle_field(int side, std::uint64_t tick);

}  // namespace orrery::bench
