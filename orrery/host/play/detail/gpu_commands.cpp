#include <orrery/host/play/detail/commands.hpp>
#include <orrery/host/play/detail/view_parameters.hpp>
#include <orrery/host/session/session_call.hpp>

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
};

void describe(Describer<ChooseQuality>& type) {
  type.name("view.quality", "");
  type.field("quality", &ChooseQuality::quality,
             "ultra, high, balanced, low, compatibility, or auto. Without it, nothing changes.");
}

Result<Screen::Report> report_on(Screen& screen, SessionCall& call, const FrameSize& parameters) {
  ORRERY_TRY_ASSIGN(const rhi::Size size, picture_size(parameters.size));
  World& world = call.timeline().world();
  return call.unlocked([&] {
    return still_extract(world).and_then(
        [&](const Extract& extract) { return screen.report(extract, size); });
  });
}

Result<Value> choose_quality(Screen& screen, std::string_view name) {
  if (name == "auto") {
    ORRERY_TRY(screen.set_quality({}));
  } else if (!name.empty()) {
    ORRERY_TRY_ASSIGN(const Quality quality, parse_quality(name));
    ORRERY_TRY(screen.set_quality(quality));
  }
  return screen.describe();
}

}  // namespace

void register_gpu_commands(Registry& registry, Screen& screen) {
  add_session_command<FrameSize>(
      registry,
      {"view.stats", Effect::hosts,
       "Returns what a frame draws and what it costs, with the GPU's time for each pass.",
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
       "Sets the tier for this session, and returns it with the GPU in use and its score.",
       R"({"quality": "auto"})"},
      [&screen](SessionCall& call, const ChooseQuality& parameters) {
        return call.unlocked([&] { return choose_quality(screen, parameters.quality.view()); });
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
