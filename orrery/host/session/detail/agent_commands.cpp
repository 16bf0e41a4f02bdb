// One round trip for each turn of an agent's loop: look, act, and read what the game has said.

#include <orrery/host/session/detail/commands.hpp>
#include <orrery/host/session/feed.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery {

void describe(Describer<Severity>& type);

void describe(Describer<Severity>& type) {
  type.name("Severity", "How much a line of the log matters.");
  type.values({"debug", "info", "warning", "error"});
}

}  // namespace orrery

namespace orrery::detail {
namespace {

struct Observe {
  SharedArray<SharedString> components;
  SharedArray<SharedString> with;
  SharedArray<SharedString> without;
  SharedString name;
  SharedString owner;
  std::optional<float> radius;
  std::optional<Vec3> center;
  Entity near;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

Result<> check_ball(const Observe& parameters) {
  if (!parameters.radius && (parameters.center || parameters.near)) {
    return fail("missing_field", "center and near mean nothing without a radius")
        .hint("Give one, in metres.");
  }
  return {};
}

void describe(Describer<Observe>& type) {
  type.name("observe", "");
  type.field("components", &Observe::components,
             "Return only these components, and only the entities that have one of them.");
  type.field("with", &Observe::with, "Components that an entity must have.");
  type.field("without", &Observe::without, "Components that it must not have.");
  type.field("name", &Observe::name, "What it must be called; * stands for any letters.");
  type.field("owner", &Observe::owner, "The agent that must own it.");
  type.field("radius", &Observe::radius, "How far from the centre it may be.")
      .unit("m")
      .at_least(0);
  type.field("center", &Observe::center, "Where the radius counts from.").unit("m");
  type.field("near", &Observe::near, "An entity that the centre counts from.");
  type.field("limit", &Observe::limit, limit_doc);
  type.field("cursor", &Observe::cursor, cursor_doc);
  type.check<check_ball>();
}

Result<Value> observe(SessionCall& call, const Observe& parameters) {
  Value query = to_value(parameters);
  if (parameters.radius) {
    query.set("within", Value::object({{"center", to_value(parameters.center.value_or(Vec3()))},
                                       {"entity", parameters.near},
                                       {"radius", *parameters.radius}}));
  }
  for (const std::string_view key : {"radius", "center", "near"}) {
    query.erase(key);
  }
  ORRERY_TRY_ASSIGN(Value reply, call.call("entity.query", query));
  reply.set("tick", call.timeline().world().tick());
  return reply;
}

struct Act {
  Value actions;
  std::uint32_t player = 1;
  std::optional<std::uint32_t> ticks;
  Verbatim until;
  bool release = false;
  std::optional<Observe> observe;
};

void describe(Describer<Act>& type) {
  type.name("act", "");
  type.field("actions", &Act::actions,
             R"(Values by action, such as {"move": [0, 1]}. Each stays until it is set again.)");
  type.field("player", &Act::player, "Whose actions they are, from 1.").at_least(1);
  type.field("ticks", &Act::ticks, "How many to run afterwards; by default none.");
  type.field("until", &Act::until, "A condition to run until, as for sim.step.");
  type.field("release", &Act::release, "Let go of the actions after the ticks.");
  type.field("observe", &Act::observe, "What to observe at the end, under 'observation'.");
}

Result<Value> set_actions(SessionCall& call, const Act& parameters, bool release) {
  Value stored = Value::object();
  for (const auto& [action, value] : parameters.actions.members()) {
    ORRERY_TRY_ASSIGN(const Value set,
                      call.call("input.set", Value::object({{"action", action},
                                                            {"value", release ? 0 : value},
                                                            {"player", parameters.player}})));
    stored.set(action.view(), set["value"]);
  }
  return stored;
}

Result<Value> take_turn(SessionCall& call, const Act& parameters) {
  ORRERY_TRY_ASSIGN(Value actions, set_actions(call, parameters, false));
  Value step = Value::object({{"events", true}, {"ticks", to_value(parameters.ticks)}});
  if (!parameters.until.value.is_null()) {
    step.set("until", parameters.until.value);
  } else if (!parameters.ticks) {
    step.set("ticks", 0);
  }
  ORRERY_TRY_ASSIGN(Value reply, call.call("sim.step", step));
  if (parameters.release) {
    ORRERY_TRY_ASSIGN(actions, set_actions(call, parameters, true));
    reply.set("hash", moment_of(call.timeline().world())["hash"]);
  }
  reply.set("actions", actions);
  if (parameters.observe) {
    ORRERY_TRY_ASSIGN(const Value seen, observe(call, *parameters.observe));
    reply.set("observation", seen);
  }
  return reply;
}

Result<Value> act(SessionCall& call, const Act& parameters) {
  if (!parameters.actions.is_null() && !parameters.actions.is_object()) {
    return fail("wrong_type", "actions must be an object, not {}", parameters.actions.describe())
        .hint(R"(Write it like {"move": [0, 1], "jump": true}.)");
  }
  return all_or_none(call.request(), [&] { return take_turn(call, parameters); });
}

struct ReadLog {
  Severity severity = Severity::info;
  SharedString subsystem;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<ReadLog>& type) {
  type.name("log.read", "");
  type.field("severity", &ReadLog::severity, "The lowest to return.");
  type.field("subsystem", &ReadLog::subsystem, "Only its lines, such as those of 'script'.");
  type.field("limit", &ReadLog::limit, limit_doc);
  type.field("cursor", &ReadLog::cursor, "From an earlier reply: only what has come since.");
}

Result<Value> read_log(const SessionCall& call, const ReadLog& parameters) {
  ORRERY_TRY_ASSIGN(std::uint64_t last, read_cursor(parameters.cursor.view()));
  const Feed::Batch batch = call.session.feed().read(std::array{Feed::Channel::log}, last);
  Page page(parameters.limit);
  std::size_t total = 0;
  bool full = false;
  for (const Feed::Entry& entry : batch.entries) {
    if (from_value<Severity>(entry.data["severity"]).value_or(Severity::error) >=
            parameters.severity &&
        (parameters.subsystem.empty() || entry.data["subsystem"] == Value(parameters.subsystem))) {
      ++total;
      full = full || !page.add(entry.data);
    }
    last = full ? last : entry.number;
  }
  Value reply = page.reply("lines", total, full ? std::optional(last) : std::nullopt);
  reply.set("cursor", std::to_string(last));
  if (batch.missed) {
    reply.set("missed", true);
  }
  return reply;
}

}  // namespace

void register_agent_commands(Registry& registry) {
  add_session_command<Observe>(
      registry,
      {"observe", Effect::steers, "Returns the tick, and the entities that pass the filters.",
       R"({"components": ["Transform"], "near": "Crate", "radius": 5})", Role::observer},
      observe);
  add_session_command<Act>(
      registry,
      {"act", Effect::steers,
       "Takes a turn, all or none: sets input, runs ticks, and returns the events and what it "
       "sees.",
       R"({"actions": {"move": [0, 1]}, "ticks": 10, "observe": {"name": "Crate"}})", Role::player},
      act);
  add_session_command<ReadLog>(
      registry,
      {"log.read", Effect::serves,
       "Returns what scripts and the engine have logged, oldest first. It keeps 4,096 lines.",
       R"({"severity": "warning"})", Role::observer},
      read_log);
}

}  // namespace orrery::detail
