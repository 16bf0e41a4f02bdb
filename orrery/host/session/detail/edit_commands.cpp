#include <orrery/base/json/json.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery::detail {
namespace {

struct Transaction {
  SharedArray<Verbatim> commands;
  bool whole = false;
  SharedString label;
  SharedString gesture;
};

void describe(Describer<Transaction>& type) {
  type.name("transaction", "");
  type.field(
          "commands", &Transaction::commands,
          R"(Requests, each {"method", "params"}. A later one can name what an earlier one made.)")
      .required();
  type.field("whole", &Transaction::whole, "Return every result in full, however long.");
  type.field("label", &Transaction::label, "What undo and scene.history call it.");
  type.field("gesture", &Transaction::gesture,
             "If the edit before had the same one, the two are one step for undo, as in a drag.");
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
  if (call.request().label.empty() && call.request().gesture.empty()) {
    call.request().label = parameters.label.view();
    call.request().gesture = parameters.gesture.view();
  }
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
}

}  // namespace orrery::detail
