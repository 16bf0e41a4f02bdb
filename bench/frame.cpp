// Whole frames of 10,000 lit, shadowed cubes that all move on every tick. They are at Balanced,
// which has FXAA and shadow maps of 1536.

#include <bench/frames.hpp>

namespace orrery::bench {

Result<> frame(Report report) {
  constexpr int side = 100;
  ORRERY_TRY_ASSIGN(const auto world, make_field_world());
  add_moving_field(*world, side);
  ORRERY_TRY_ASSIGN(const auto device, rhi::open_device());
  FramePlayer player(*world, *device, world->services().get<Assets>(),
                     [](std::uint64_t tick) { return circle_field(side, tick); });
  player.quality = Quality::balanced;
  ORRERY_TRY_ASSIGN(const auto samples, player.play(600));
  ORRERY_TRY_ASSIGN(Row time, player.row("frame/time", 4, samples));
  player.quality = Quality::high;
  ORRERY_TRY_ASSIGN(const Row high, player.play_both_ways("frame/high", 4, 600));
  time.details.set("high_serial_ms", high.details["serial_ms"]);
  time.details.set("high_overlapped_ms", static_cast<float>(high.ours));
  report(time);
  report({.name = "frame/draw_calls",
          .ours = time.details["draw_calls"].items().back().as_number(),
          .unit = "calls",
          .target = 20,
          .judged = time.judged});
  return {};
}

}  // namespace orrery::bench
