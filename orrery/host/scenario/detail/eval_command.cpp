#include <orrery/host/scenario/detail/commands.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/script/snippet.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t most_lines = 1000;
constexpr std::size_t lines_in_an_error = 5;

struct Eval {
  SharedString code;
  std::uint32_t ticks = 0;
  SharedString after;
};

void describe(Describer<Eval>& type) {
  type.name("script.eval", "");
  type.field("code", &Eval::code,
             "A Lua expression, or statements that may end in 'return'. It may change the fork.")
      .required();
  type.field("ticks", &Eval::ticks, "How many to run in the fork after that.");
  type.field("after", &Eval::after,
             "More Lua, for after those ticks. Its value is 'after' in the reply.");
}

/// A fork with a log and script machines of its own, so that nothing of it reaches the session.
class Trial {
 public:
  Trial(const SessionCall& call, const Snapshot& start) : call_(call), world_(start) {
    const auto services = std::make_shared<Services>(start.services());
    services->provide(start.services().get<ScriptHost>().restarted());
    services->provide(std::make_shared<Log>(
        [this](const LogRecord& record) { keep(record.message); }, Severity::debug));
    world_.set_services(services);
  }

  Result<Value> run(const Eval& parameters) {
    ORRERY_TRY_ASSIGN(const Value value, evaluate(parameters.code.view(), "code"));
    Value reply = Value::object({{"value", value}});
    for (std::uint32_t i = 0; i < parameters.ticks; ++i) {
      ORRERY_TRY(call_.check_cancelled());
      if (const Result<> stepped = world_.step(); !stepped) {
        return fail(stepped.error()).within(format_text("tick {} of the fork", world_.tick() + 1));
      }
    }
    if (!parameters.after.empty()) {
      ORRERY_TRY_ASSIGN(const Value later, evaluate(parameters.after.view(), "after"));
      reply.set("after", later);
    }
    reply.set("tick", world_.tick());
    reply.set("printed", Value::array(std::vector<Value>(printed_.begin(), printed_.end())));
    reply.set("kept", false);
    reply.set("note", "This ran in a fork, which is gone. No world has changed.");
    return reply;
  }

  [[nodiscard]] std::string last_lines() const {
    std::string text;
    for (const std::string& line :
         std::span(printed_).last(std::min(printed_.size(), lines_in_an_error))) {
      text += format_text("{}{}", text.empty() ? " It last printed: " : " | ", line.substr(0, 200));
    }
    return text;
  }

 private:
  Result<Value> evaluate(std::string_view code, std::string_view name) {
    const SnippetOutcome outcome = run_snippet(world_, code, {.name = name});
    for (const std::string& line : outcome.printed) {
      keep(line);
    }
    return outcome.value;
  }

  void keep(std::string_view line) {
    if (printed_.size() < most_lines) {
      printed_.emplace_back(line);
    } else if (printed_.size() == most_lines) {
      printed_.push_back(format_text("... (cut at {} lines)", most_lines));
    }
  }

  const SessionCall& call_;
  std::vector<std::string> printed_;
  World world_;
};

Result<Value> eval(SessionCall& call, const Eval& parameters) {
  const Snapshot start = call.timeline().world().snapshot();
  return call.unlocked([&] {
    Trial trial(call, start);
    Result<Value> reply = trial.run(parameters);
    if (!reply) {
      reply.error().hint += trial.last_lines();
    }
    return reply;
  });
}

}  // namespace

void register_eval_command(Registry& registry) {
  add_session_command<Eval>(
      registry,
      {"script.eval", Effect::steers,
       "Runs Lua in a fork that is then thrown away, and returns its value and what was printed.",
       R"json({"code": "world.find('Crate').RigidBody.velocity = vec3(0, 5, 0)", "ticks": 30, )json"
       R"json("after": "world.find('Crate').world_position"})json"},
      eval);
}

}  // namespace orrery::detail
