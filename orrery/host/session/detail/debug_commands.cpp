#include <orrery/host/session/detail/commands.hpp>
#include <orrery/sim/script/debugger.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

using Goal = ScriptDebugger::Goal;

Result<ScriptDebugger*> debugger_of(const SessionCall& call) {
  if (call.world_name != main_world) {
    return fail("wrong_world", "only the main world is debugged").hint("Leave 'world' out.");
  }
  return call.state().debugger.get();
}

Value debug_report(const SessionCall& call, ScriptDebugger& debugger) {
  Value points = Value::array();
  for (const Breakpoint& point : debugger.breakpoints) {
    points.push(
        Value::object({{"file", point.file}, {"line", point.line}, {"entity", point.entity}}));
  }
  World& world = call.timeline().world();
  return Value::object(
      {{"tick", world.tick()}, {"stopped", debugger.stop(world)}, {"breakpoints", points}});
}

struct SetBreakpoint {
  SharedString file;
  std::uint32_t line = 0;
  Entity entity;
};

void describe(Describer<SetBreakpoint>& type) {
  type.name("debug.break", "");
  type.field("file", &SetBreakpoint::file, "A .lua file of the project.").required();
  type.field("line", &SetBreakpoint::line, "It stops before this line runs.")
      .at_least(1)
      .required();
  type.field("entity", &SetBreakpoint::entity, "Stop only in this entity's callbacks.");
}

Result<> check_has_code(std::string_view text, std::uint32_t number) {
  for (const auto part :
       std::views::split(text, '\n') | std::views::drop(number - 1) | std::views::take(1)) {
    const std::string_view line(part);
    const std::size_t first = line.find_first_not_of(" \t\r");
    if (first != std::string_view::npos && !line.substr(first).starts_with("--")) {
      return {};
    }
  }
  return fail("invalid_request", "there is no code on this line")
      .hint("Choose a line that has a statement.");
}

Result<Value> set_breakpoint(SessionCall& call, const SetBreakpoint& parameters) {
  ORRERY_TRY_ASSIGN(ScriptDebugger* const debugger, debugger_of(call));
  const Folder& project = call.session.project().folder;
  ORRERY_TRY_ASSIGN(const std::string path, asset_path(project, parameters.file.view()));
  if (!path.ends_with(".lua") || call.state().scripts->hosts("lua")) {
    return fail("unsupported_format", "only Lua that runs in the engine's process has breakpoints")
        .hint(path.ends_with(".lua") ? "Take \"lua\" out of 'hosted' in config/scripts.json."
                                     : "Name a .lua file.")
        .in_file(path);
  }
  ORRERY_TRY_ASSIGN(const std::string text, project.read(path));
  if (const Result<> checked = check_has_code(text, parameters.line); !checked) {
    return fail(checked.error()).in_file(path).at_line(static_cast<int>(parameters.line));
  }
  if (const Breakpoint point{path, parameters.line, parameters.entity};
      !std::ranges::contains(debugger->breakpoints, point)) {
    debugger->breakpoints.push_back(point);
  }
  return debug_report(call, *debugger);
}

struct ClearBreakpoints {
  SharedString file;
  std::optional<std::uint32_t> line;
};

void describe(Describer<ClearBreakpoints>& type) {
  type.name("debug.clear", "");
  type.field("file", &ClearBreakpoints::file, "By default, every file.");
  type.field("line", &ClearBreakpoints::line, "By default, every line.");
}

Result<Value> clear_breakpoints(SessionCall& call, const ClearBreakpoints& parameters) {
  ORRERY_TRY_ASSIGN(ScriptDebugger* const debugger, debugger_of(call));
  ORRERY_TRY_ASSIGN(const std::string path,
                    parameters.file.empty()
                        ? ""
                        : asset_path(call.session.project().folder, parameters.file.view()));
  const std::size_t removed = std::erase_if(debugger->breakpoints, [&](const Breakpoint& point) {
    return (path.empty() || point.file.view() == path) &&
           parameters.line.value_or(point.line) == point.line;
  });
  Value reply = debug_report(call, *debugger);
  reply.set("removed", removed);
  return reply;
}

enum class Stride : std::uint8_t { over, into, out, back };

struct StepLine {
  Stride how = Stride::over;
};

void describe(Describer<Stride>& type) {
  type.name("Stride", "Which line is next.");
  type.values({"over", "into", "out", "back"});
}

void describe(Describer<StepLine>& type) {
  type.name("debug.step", "");
  type.field(
      "how", &StepLine::how,
      "Over the calls on this line, into them, out of this function, or back to the line before.");
}

Failure not_stopped() {
  return fail("not_stopped", "no script is stopped")
      .hint("Set a breakpoint with debug.break, and then sim.step.");
}

Result<Value> step_line(SessionCall& call, const StepLine& parameters) {
  constexpr Goal goals[] = {Goal::over, Goal::into, Goal::out, Goal::back};
  ORRERY_TRY_ASSIGN(ScriptDebugger* const debugger, debugger_of(call));
  const bool stopped = !debugger->stop(call.timeline().world()).is_null();
  if (!stopped && parameters.how == Stride::back) {
    return not_stopped();
  }
  call.session.playback().playing = false;
  debugger->aim(goals[std::to_underlying(parameters.how)]);
  // The next line may be in the next tick.
  const Result<Value> stepped = call.call("sim.step", Value::object({{"ticks", stopped ? 2 : 1}}));
  debugger->aim(Goal::breakpoint);
  return stepped.transform([&](const Value&) { return debug_report(call, *debugger); });
}

struct EvaluateThere {
  SharedString expression;
  std::uint32_t frame = 0;
};

void describe(Describer<EvaluateThere>& type) {
  type.name("debug.eval", "");
  type.field("expression", &EvaluateThere::expression, "Lua, which sees the frame's variables.")
      .required();
  type.field("frame", &EvaluateThere::frame, "From 0, the innermost.");
}

Result<Value> evaluate_there(SessionCall& call, const EvaluateThere& parameters) {
  ORRERY_TRY_ASSIGN(ScriptDebugger* const debugger, debugger_of(call));
  const Value stop = debugger->stop(call.timeline().world());
  if (stop.is_null()) {
    return not_stopped();
  }
  if (parameters.frame >= stop["frames"].items().size()) {
    return fail("out_of_range", "there is no frame {}", parameters.frame)
        .hint(format_text("They go from 0 to {}.", stop["frames"].items().size() - 1));
  }
  debugger->ask(std::string(parameters.expression.view()), parameters.frame);
  const Result<> stepped = call.unlocked([&] { return call.timeline().step(); });
  const Result<Value> answer = debugger->take_answer();
  return stepped.and_then([&] { return answer; }).transform([](const Value& value) {
    return Value::object({{"value", value}});
  });
}

}  // namespace

void register_debug_commands(Registry& registry) {
  add_session_command<SetBreakpoint>(
      registry,
      {"debug.break", Effect::hosts,
       "Sets a breakpoint in Lua. sim.step stops there and says 'stopped', and real-time play "
       "pauses; either goes on from there.",
       R"({"file": "scripts/idle.lua", "line": 1})"},
      set_breakpoint);
  add_session_command<ClearBreakpoints>(
      registry, {"debug.clear", Effect::hosts, "Removes breakpoints.", "{}"}, clear_breakpoints);
  add_session_command<NoParameters>(
      registry,
      {"debug.state", Effect::hosts,
       "The breakpoints, and where a script is stopped, with its stack and locals.", "{}",
       Role::observer},
      [](SessionCall& call, NoParameters) {
        return debugger_of(call).transform(
            [&](ScriptDebugger* debugger) { return debug_report(call, *debugger); });
      });
  add_session_command<StepLine>(
      registry,
      {"debug.step", Effect::hosts,
       "Goes to the next line of Lua, or with no script stopped to the next tick's first.",
       R"({"how": "into"})"},
      step_line);
  add_session_command<EvaluateThere>(registry,
                                     {"debug.eval", Effect::hosts,
                                      "Works out an expression where a script is stopped, with the "
                                      "world as it is in mid-tick. What it changes is taken back.",
                                      R"({"expression": "self.state"})"},
                                     evaluate_there);
}

}  // namespace orrery::detail
