// The program around the simulation: what only a player sees, and what it keeps between runs.

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/host/loader/game.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/devices/controls.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/overlay/overlay.hpp>

#include "effects.hpp"
#include "rules.hpp"

namespace orbits {
namespace {

constexpr std::string_view best_path = ".orrery/local/best.txt";
constexpr Color pale{0.6F, 0.7F, 0.9F, 1};

class Cockpit {
 public:
  Result<> start(Context& context) {
    ORRERY_TRY_ASSIGN(const auto glow, context.assets().text("assets/glow.wgsl"));
    context.add_render_pass(glow_pass(glow->text, glow_));
    context.tasks().submit([this, &context] {
      best_ticks_ = parse_unsigned(context.files().read(best_path).value_or("")).value_or(0);
    });
    return context.headless() ? Result<>() : ask_for_stars(context);
  }

  Result<> update(Context& context, double seconds) {
    for (const DeviceEvent& event : context.device_events()) {
      ORRERY_TRY(event.value != 0 ? obey(context, event.control) : Result<>());
    }
    const std::uint32_t caught = context.world().resource<Tally>().caught;
    const float faded = std::max(glow_ - static_cast<float>(seconds), 0.0F);
    glow_ = std::exchange(caught_, caught) < caught ? 1 : faded;
    const Zone zone = context.zone("orbits.draw");
    draw(context);
    return {};
  }

  void shut_down(Context& context) const {
    const std::uint64_t ticks = context.world().resource<Tally>().won_at;
    if (ticks == 0 || (best_ticks_ != 0 && best_ticks_ <= ticks)) {
      return;
    }
    const Result<> kept = context.files().write(best_path, std::to_string(ticks), Content::output);
    if (!kept) {
      context.log().write(Severity::warning, "orbits", kept.error());
    }
  }

 private:
  Result<> ask_for_stars(Context& context) {
    ORRERY_TRY_ASSIGN(const auto shader, context.assets().text("assets/stars.wgsl"));
    // It ends on the thread that draws, and only the main thread may touch stars_.
    const StarsDone keep = [this, &context](std::vector<Vec4> stars) {
      context.log().write(Severity::debug, "orbits", format_text("{} stars", stars.size()));
      context.tasks().submit([this, stars = std::move(stars)] { stars_ = stars; },
                             {.main_thread = true});
    };
    return context.with_gpu([&](rhi::Device& device, rhi::GpuScope& scope) {
      return scatter_stars(device, scope, shader->text, keep);
    });
  }

  /// Keys that are no part of play. What changes the world is sent as a command.
  Result<> obey(Context& context, std::string_view control) {
    if (control == "key:escape") {
      context.request_quit();
    } else if (control == "key:c") {
      context.set_clipboard(format_text("{} comets caught", caught_));
    } else if (control == "key:v") {
      pilot_ = context.clipboard();
      context.log().write(Severity::info, "orbits", format_text("the pilot is '{}'", pilot_));
    } else if (control == "key:n") {
      return context.send("comet.launch", Value::object({{"radius", 3 + caught_ % 6}}));
    }
    return {};
  }

  void draw(Context& context) const {
    Overlay& overlay = context.overlay();
    for (const Vec4 star : stars_) {
      const Vec3 place{star.x, star.y, star.z};
      overlay.lines.push_back({place, place + Vec3{0.09F, 0, 0}, {star.w, star.w, star.w, 1}});
    }
    const auto& tally = context.world().resource<Tally>();
    const auto& clock = context.world().resource<Clock>();
    const auto time = [&](std::uint64_t ticks) { return static_cast<double>(ticks) / clock.rate; };
    overlay.texts.push_back(
        {tally.won_at > 0 ? format_text("All caught in {:.1f} s", time(tally.won_at))
                          : format_text("{} to catch    {:.1f} s", tally.left, time(clock.tick)),
         {0.03F, 0.04F},
         34});
    overlay.texts.push_back({pilot_, {0.7F, 0.04F}, 22, pale});
    if (best_ticks_ > 0) {
      overlay.texts.push_back(
          {format_text("Best: {:.1f} s", time(best_ticks_)), {0.03F, 0.11F}, 22, pale});
    }
    if (!context.input().state("move").held()) {
      overlay.texts.push_back(
          {"W, A, S and D fly.   N launches a comet.   Escape quits.", {0.03F, 0.93F}, 20, pale});
    }
  }

  std::atomic<float> glow_ = 0;
  std::atomic<std::uint64_t> best_ticks_ = 0;
  std::uint32_t caught_ = 0;
  std::string pilot_;
  std::vector<Vec4> stars_;
};

}  // namespace
}  // namespace orbits

orrery::Game orrery::make_game() {
  using namespace orbits;
  const auto cockpit = std::make_shared<Cockpit>();
  return {.declare = declare_rules,
          .create_world = scatter_dust,
          .destroy_world = log_result,
          .configure =
              [](Configuration& configuration) {
                configuration.title = "Orbits: catch the comets";
                configuration.size = {960, 540};
              },
          .start = std::bind_front(&Cockpit::start, cockpit),
          .update = std::bind_front(&Cockpit::update, cockpit),
          .shut_down = std::bind_front(&Cockpit::shut_down, cockpit)};
}
