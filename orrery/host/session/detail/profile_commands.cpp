#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/session/detail/commands.hpp>

namespace orrery::detail {
namespace {

Result<Value> start(const SessionCall& call, NoParameters /*none*/) {
  call.session.options().scheduler->profiler().start();
  return Value::object();
}

Result<Value> stop_profile(const SessionCall& call, NoParameters /*none*/) {
  Profiler& profiler = call.session.options().scheduler->profiler();
  if (!profiler.started()) {
    return fail("not_profiling", "the profiler is not running")
        .hint("Call profile.start, then sim.step, then this.");
  }
  profiler.stop();
  std::array<std::vector<Value>, 3> kinds;
  for (const ZoneTotal& total : profiler.totals()) {
    const auto milliseconds = [](double seconds) { return static_cast<float>(seconds * 1000); };
    kinds[std::to_underlying(total.kind)].push_back(
        Value::object({{"name", total.name},
                       {"count", total.count},
                       {"total_ms", milliseconds(total.seconds)},
                       {"mean_ms", milliseconds(total.seconds / static_cast<double>(total.count))},
                       {"longest_ms", milliseconds(total.longest)}}));
  }
  return Value::object({{"ticks", Value::array(kinds[0])},
                        {"systems", Value::array(kinds[1])},
                        {"jobs", Value::array(kinds[2])}});
}

}  // namespace

void register_profile_commands(Registry& registry) {
  add_session_command<NoParameters>(
      registry,
      {"profile.start", Effect::serves, "Starts timing ticks, systems and jobs, in every world.",
       "{}"},
      start);
  add_session_command<NoParameters>(
      registry,
      {"profile.stop", Effect::serves,
       "Stops timing, and returns the totals from the slowest down.", "{}"},
      stop_profile);
}

}  // namespace orrery::detail
