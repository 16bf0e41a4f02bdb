#include <orrery/base/json/json.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery::detail {
namespace {

struct Transaction {
  SharedArray<Verbatim> commands;
  bool whole = false;
};

void describe(Describer<Transaction>& type) {
  type.name("transaction", "");
  type.field(
          "commands", &Transaction::commands,
          R"(Requests, each {"method", "params"}. A later one can name what an earlier one made.)")
      .required();
  type.field("whole", &Transaction::whole, "Return every result in full, however long.");
}

/// The worlds that one of a transaction's requests needs.
Result<std::vector<std::string_view>> admit(const SessionCall& call, const Value& request) {
  ORRERY_TRY(check_request(request));
  ORRERY_TRY_ASSIGN(const Command* command,
                    call.session.registry().command(request["method"].as_string()));
  if (command->info.effect > Effect::steers && command->info.name != "transaction") {
    return fail("not_transactional", "{} reaches outside its world, so it cannot be taken back",
                command->info.name)
        .hint("Send it by itself, before or after the transaction.");
  }
  return worlds_named(request["params"], call.world_name);
}

Failure at_command(const Error& error, std::span<const Value> commands, std::size_t index) {
  return fail(error).within(
      format_text("commands[{}] ({}), so none ran", index, commands[index]["method"].as_string()));
}

/// One result for each command matters more than all of each.
Value reply_with(std::vector<Value> results, bool whole) {
  Value reply = Value::object({{"results", Value::array(results)}});
  if (whole || write_json(reply).size() <= reply_bytes) {
    return reply;
  }
  for (Value& result : results) {
    Value brief = Value::object();
    for (const std::string_view key : {"entity", "tick", "total"}) {
      if (const Value* kept = result.find(key)) {
        brief.set(key, *kept);
      }
    }
    result = brief;
  }
  return Value::object({{"results", Value::array(results)},
                        {"count", results.size()},
                        {"truncated", true},
                        {"cut_hint", R"(All ran. Add "whole": true to get each result in full.)"}});
}

Result<Value> transaction(SessionCall& call, const Transaction& parameters) {
  std::vector<Value> commands(parameters.commands.size());
  std::ranges::transform(parameters.commands, commands.begin(), &Verbatim::value);
  std::vector<std::string_view> worlds;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const auto named = admit(call, commands[i]);
    if (!named) {
      return at_command(named.error(), commands, i);
    }
    std::ranges::copy_if(*named, std::back_inserter(worlds), [&](std::string_view name) {
      return !std::ranges::contains(worlds, name);
    });
  }
  ORRERY_TRY(call.hold(worlds));
  return all_or_none(call.request(), [&] -> Result<Value> {
    std::vector<Value> results;
    for (const Value& request : commands) {
      // The moment without the lock lets a cancellation in, and other worlds' commands.
      Result<Value> result = call.unlocked([&] { return call.check_cancelled(); }).and_then([&] {
        return call.call(request["method"].as_string(), request["params"]);
      });
      if (!result) {
        return at_command(result.error(), commands, results.size());
      }
      results.push_back(*std::move(result));
    }
    return reply_with(std::move(results), parameters.whole);
  });
}

/// Swaps the document with the last of `from`, and leaves it as the last of `to`.
Result<Value> travel(const SessionCall& call, auto& from, auto& to, std::string_view verb,
                     std::string_view done) {
  SessionState& state = call.state();
  if (call.world_name != main_world) {
    return fail("wrong_world", "{} acts on the scene, which a fork does not change", verb)
        .hint("sim.rewind takes back what was done in a fork.");
  }
  if (!call.request().held(main_world)->from_scene || call.timeline().world().tick() > 0) {
    return fail("still_playing", "{} acts on the scene, and the game is being played", verb)
        .hint("Call sim.stop first. sim.rewind takes back what was done during play.");
  }
  if (from.empty()) {
    return fail("nothing_to_do", "there is nothing to {}", verb)
        .hint("Only edits to the scene, at tick 0, can be undone and redone.");
  }
  ORRERY_TRY_ASSIGN(Document restored, call.session.refresh(from.back().document));
  to.push_back({from.back().label, call.request().document()});
  from.pop_back();
  // With the same revision on both sides, the end of the request counts it as no new edit.
  state.document.revision = restored.revision;
  call.request().start(main_world, std::move(restored));
  return Value::object({{done, to.back().label},
                        {"path", call.request().document().path},
                        {"entities", call.timeline().world().entity_count()},
                        {"can_undo", state.undo.size()},
                        {"can_redo", state.redo.size()}});
}

Result<Value> undo(const SessionCall& call, NoParameters /*none*/) {
  return travel(call, call.state().undo, call.state().redo, "undo", "undid");
}

Result<Value> redo(const SessionCall& call, NoParameters /*none*/) {
  return travel(call, call.state().redo, call.state().undo, "redo", "redid");
}

}  // namespace

Result<Value> all_or_none(Request& request, FunctionRef<Result<Value>()> work) {
  std::vector<WorldSlot> before;
  before.reserve(request.worlds.size());
  for (const auto& [name, slot] : request.worlds) {
    before.push_back(
        {slot->timeline->copy(), slot->generations, slot->holder, slot->from_scene, slot->held});
  }
  std::optional<Document> document = request.edited;
  const std::size_t events = request.events.size();
  const std::size_t reloads = request.reloaded.size();
  Result<Value> result = work();
  if (!result) {
    for (std::size_t i = 0; i < before.size(); ++i) {
      *request.worlds[i].second = std::move(before[i]);
    }
    request.edited = std::move(document);
    request.events.resize(events);
    if (request.reloaded.size() > reloads) {
      request.reloaded.resize(reloads);
      request.state.suspects = {""};
    }
  }
  return result;
}

void register_edit_commands(Registry& registry) {
  add_session_command<Transaction>(
      registry,
      {"transaction", Effect::serves,
       "Runs several commands, all or none, as one step for undo. No other command comes between.",
       R"({"commands": [{"method": "entity.spawn", "params": {"name": "Cart"}}, )"
       R"({"method": "entity.spawn", "params": {"name": "Wheel", "parent": "Cart"}}]})",
       Role::player},
      transaction);
  add_session_command<NoParameters>(
      registry,
      {"undo", Effect::hosts,
       "Takes back the last edit to the scene, or the last scene.load. It keeps 1,000.", "{}"},
      undo);
  add_session_command<NoParameters>(
      registry, {"redo", Effect::hosts, "Makes again the edit that undo took back.", "{}"}, redo);
}

}  // namespace orrery::detail
