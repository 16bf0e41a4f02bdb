#include <orrery/host/session/detail/commands.hpp>

namespace orrery::detail {
namespace {

enum class Way : std::uint8_t { back, forward };

Result<Value> travel(const SessionCall& call, Way way) {
  SessionState& state = call.state();
  UndoHistory& history = state.history;
  const std::string_view verb = way == Way::back ? "undo" : "redo";
  ORRERY_TRY(check_is_editing(call, verb));
  const auto& steps = way == Way::back ? history.past() : history.future();
  if (steps.empty()) {
    return fail("nothing_to_do", "there is nothing to {}", verb)
        .hint("Only edits to the scene, at tick 0, can be undone and redone.");
  }
  const std::string label = steps.back().label;
  ORRERY_TRY_ASSIGN(Document restored, after_moves(state, steps.back().document));
  ORRERY_TRY(check_not_parked(state, restored.path));
  ORRERY_TRY_ASSIGN(restored, call.session.refresh(restored));
  if (way == Way::back) {
    history.undid(call.request().document());
  } else {
    history.redid(call.request().document(), restored);
  }
  // With the same revision on both sides, the end of the request counts it as no new edit.
  state.document.revision = restored.revision;
  call.request().start(main_world, std::move(restored));
  return Value::object({{way == Way::back ? "undid" : "redid", label},
                        {"path", call.request().document().path},
                        {"entities", call.timeline().world().entity_count()},
                        {"can_undo", history.past().size()},
                        {"can_redo", history.future().size()}});
}

struct ListHistory {
  std::uint32_t most = 100;
};

void describe(Describer<ListHistory>& type) {
  type.name("scene.history", "");
  type.field("most", &ListHistory::most, "How many steps to name, on each side.");
}

Result<Value> list_history(const SessionCall& call, const ListHistory& parameters) {
  const SessionState& state = call.state();
  Value saved_at = state.document.revision == state.saved_revision ? Value(0) : Value();
  const auto labels = [&](const std::deque<UndoHistory::Step>& steps, std::int64_t sign) {
    Value names = Value::array();
    for (const UndoHistory::Step& step :
         steps | std::views::reverse | std::views::take(parameters.most)) {
      names.push(step.label);
      if (step.document.revision == state.saved_revision) {
        saved_at = sign * std::ssize(names.items());
      }
    }
    return names;
  };
  Value reply = Value::object({{"undo", labels(state.history.past(), -1)},
                               {"redo", labels(state.history.future(), 1)},
                               {"can_undo", state.history.past().size()},
                               {"can_redo", state.history.future().size()},
                               {"bytes", state.history.bytes()}});
  reply.set("saved_at", saved_at);
  return reply;
}

}  // namespace

Result<> check_is_editing(const SessionCall& call, std::string_view verb) {
  if (call.world_name != main_world) {
    return fail("wrong_world", "{} acts on the scene, which a fork does not change", verb)
        .hint("sim.rewind takes back what was done in a fork.");
  }
  if (!call.request().held(main_world)->from_scene || call.timeline().world().tick() > 0) {
    return fail("still_playing", "{} acts on the scene, and the game is being played", verb)
        .hint("Call sim.stop first. sim.rewind takes back what was done during play.");
  }
  return {};
}

void register_undo_commands(Registry& registry) {
  add_session_command<NoParameters>(
      registry,
      {"undo", Effect::hosts,
       "Takes back the last edit to the scene, or the last scene.load. It keeps 1,000, within 256 "
       "MB.",
       "{}"},
      [](const SessionCall& call, NoParameters) { return travel(call, Way::back); });
  add_session_command<NoParameters>(
      registry, {"redo", Effect::hosts, "Makes again the edit that undo took back.", "{}"},
      [](const SessionCall& call, NoParameters) { return travel(call, Way::forward); });
  add_session_command<ListHistory>(
      registry,
      {"scene.history", Effect::serves,
       "Names what undo and redo would do, the nearest first. 'saved_at' is how many steps away, "
       "back if negative, the scene is as it was saved.",
       "{}", Role::observer},
      list_history);
}

}  // namespace orrery::detail
