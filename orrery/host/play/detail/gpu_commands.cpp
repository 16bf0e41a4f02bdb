#include <orrery/host/play/detail/commands.hpp>
#include <orrery/host/play/detail/view_parameters.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/world/visual/effects.hpp>

namespace orrery::detail {
namespace {

struct FrameSize {
  Value size;
};

void describe(Describer<FrameSize>& type) {
  type.name("view.stats", "");
  type.field("size", &FrameSize::size, "Without a window: as for view.screenshot.");
}

struct ChooseQuality {
  SharedString quality;
  std::optional<float> scale;
  std::optional<SharedArray<SharedString>> without;
};

void describe(Describer<ChooseQuality>& type) {
  type.name("view.quality", "");
  type.field("quality", &ChooseQuality::quality,
             "ultra, high, balanced, low, compatibility, or auto. Without it, nothing changes.");
  type.field("scale", &ChooseQuality::scale,
             "Draws at that part of the width and height, and upscales. A quality of auto gives "
             "the choice back.")
      .range(smallest_render_scale, 1);
  type.field("without", &ChooseQuality::without,
             "The effects to leave out from now on, such as caustics. [] brings them all back.");
}

Result<Screen::Report> report_on(Screen& screen, SessionCall& call, const FrameSize& parameters) {
  ORRERY_TRY_ASSIGN(const rhi::Size size, picture_size(parameters.size));
  World& world = call.timeline().world();
  return call.unlocked([&] {
    return still_extract(world).and_then(
        [&](const Extract& extract) { return screen.report(extract, size); });
  });
}

Result<Value> choose_quality(Screen& screen, const ChooseQuality& choice) {
  ORRERY_TRY_ASSIGN(
      const RenderEffects without,
      parse_render_effects(choice.without.value_or(SharedArray<SharedString>()).view()));
  const std::string_view name = choice.quality.view();
  if (name == "auto") {
    ORRERY_TRY(screen.set_quality({}));
  } else if (!name.empty()) {
    ORRERY_TRY_ASSIGN(const Quality quality, parse_quality(name));
    ORRERY_TRY(screen.set_quality(quality));
  }
  if (choice.scale || name == "auto") {
    screen.set_scale(choice.scale);
  }
  if (choice.without) {
    screen.leave_out(without);
  }
  return screen.describe();
}

}  // namespace

void register_gpu_commands(Registry& registry, Screen& screen) {
  add_session_command<FrameSize>(
      registry,
      {"view.stats", Effect::hosts,
       "Returns what a frame draws and what it costs, with the GPU's time for each pass and "
       "effect.",
       R"({"size": [160, 90]})", Role::observer},
      [&screen](SessionCall& call, const FrameSize& parameters) {
        return report_on(screen, call, parameters).transform([](const Screen::Report& report) {
          return report.stats.to_value();
        });
      });
  add_session_command<FrameSize>(
      registry,
      {"view.graph", Effect::hosts,
       "Returns a frame's render graph: its passes in order with what they read and write, those "
       "that were dropped, and the memory that they share.",
       R"({"size": [160, 90]})", Role::observer},
      [&screen](SessionCall& call, const FrameSize& parameters) {
        return report_on(screen, call, parameters).transform([](const Screen::Report& report) {
          return report.graph;
        });
      });
  add_session_command<ChooseQuality>(
      registry,
      {"view.quality", Effect::hosts,
       "Sets the tier, the scale and the effects to leave out, for this session. It returns them, "
       "with the GPU in use and its score.",
       R"({"quality": "auto"})"},
      [&screen](SessionCall& call, const ChooseQuality& parameters) {
        return call.unlocked([&] { return choose_quality(screen, parameters); });
      });
  add_session_command<NoParameters>(
      registry,
      {"view.lose_gpu", Effect::hosts,
       "Acts out a driver's failure, and returns the GPU that then draws. No world is touched.",
       "{}", Role::admin},
      [&screen](SessionCall& call, NoParameters /*none*/) {
        return call.unlocked(
            [&] { return screen.lose_device().and_then([&] { return screen.describe(); }); });
      });
}

}  // namespace orrery::detail
