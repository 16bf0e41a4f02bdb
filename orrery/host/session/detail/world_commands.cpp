#include <orrery/base/json/json.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/ecs/difference.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t most_worlds_for_a_player = 8;
constexpr std::size_t longest_name = 200;

/// Makes room for a world of the caller's. Fill it before the lock is next released.
Result<WorldSlot*> add_slot(const SessionCall& call, std::string_view name) {
  auto& worlds = call.state().worlds;
  if (name.empty() || name.size() > longest_name || worlds.contains(name)) {
    return fail("duplicate_name", "a new world cannot be named '{}'", name.substr(0, longest_name))
        .hint("Choose a name of 1 to 200 bytes that is not in use, or world.drop the old one.");
  }
  const auto is_callers = [&](const auto& world) {
    return world.second.holder == call.caller.name;
  };
  if (call.caller.role != Role::admin &&
      std::cmp_greater_equal(std::ranges::count_if(worlds, is_callers), most_worlds_for_a_player)) {
    return fail("too_many_worlds", "a player may have {} worlds", most_worlds_for_a_player)
        .hint("Give one back with world.drop.");
  }
  if (worlds.size() >= call.session.options().most_worlds) {
    return fail("too_many_worlds", "this session may have {} worlds", worlds.size())
        .hint("End one with world.drop, or start the session with a larger --worlds.");
  }
  return &worlds.emplace(name, WorldSlot{.holder = call.caller.name}).first->second;
}

struct Fork {
  SharedString name;
};

void describe(Describer<Fork>& type) {
  type.name("world.fork", "");
  type.field("name", &Fork::name, "What to pass as 'world' to reach the copy.").required();
}

Result<Value> fork(const SessionCall& call, const Fork& parameters) {
  ORRERY_TRY_ASSIGN(WorldSlot* const slot, add_slot(call, parameters.name.view()));
  slot->timeline = call.timeline().fork();
  slot->generations = call.request().held(call.world_name)->generations;
  Value reply = moment_of(call.timeline().world());
  reply.set("name", parameters.name);
  return reply;
}

struct Take {
  std::optional<std::uint64_t> seed;
};

void describe(Describer<Take>& type) {
  type.name("world.take", "");
  type.field("seed", &Take::seed, "What its random numbers start from; by default, as main's do.");
}

Result<Value> take(const SessionCall& call, const Take& parameters) {
  ORRERY_TRY_ASSIGN(const Document document, fresh_document(call, parameters.seed));
  std::string name;
  for (int number = 1; name.empty() || call.state().worlds.contains(name); ++number) {
    name = format_text("{}-{}", call.caller.name.empty() ? "world" : call.caller.name, number);
  }
  ORRERY_TRY_ASSIGN(WorldSlot* const slot, add_slot(call, name));
  call.state().replace(*slot, document.world);
  Value reply = moment_of(slot->timeline->world());
  reply.set("name", name);
  return reply;
}

struct Drop {
  SharedString name;
};

void describe(Describer<Drop>& type) {
  type.name("world.drop", "");
  type.field("name", &Drop::name, "A fork.").required();
}

Result<Value> drop(const SessionCall& call, const Drop& parameters) {
  const std::string_view name = parameters.name.view();
  if (name == main_world) {
    return fail("main_world", "the main world cannot be dropped").hint("sim.stop starts it again.");
  }
  Request& request = call.request();
  ORRERY_TRY(request.hold(std::array{name}));
  if (call.caller.role != Role::admin && request.held(name)->holder != call.caller.name) {
    return fail("not_owner", "world '{}' is not {}'s", name, call.caller.name)
        .hint("A player drops only the worlds that it took or forked.");
  }
  call.state().shut_down(call.timeline(name));
  std::erase_if(request.worlds, [&](const auto& held) { return held.first == name; });
  call.state().worlds.erase(call.state().worlds.find(name));
  return Value::object({{"name", parameters.name}});
}

struct List {
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<List>& type) {
  type.name("world.list", "");
  type.field("limit", &List::limit, limit_doc);
  type.field("cursor", &List::cursor, cursor_doc);
}

Result<Value> list(const SessionCall& call, const List& parameters) {
  std::vector<Value> rows;
  for (const auto& [name, slot] : call.state().worlds) {
    Value& row = rows.emplace_back(Value::object({{"name", name}}));
    if (slot.held) {
      row.set("busy", true);
    } else {
      row.set("tick", slot.timeline->world().tick());
      row.set("entities", slot.timeline->world().entity_count());
    }
    if (!slot.holder.empty()) {
      row.set("agent", slot.holder);
    }
  }
  return paged_reply("worlds", rows.size(), parameters.limit, parameters.cursor.view(),
                     [&](std::size_t index) { return rows[index]; });
}

struct Diff {
  SharedString a = main_world;
  SharedString b;
  std::optional<std::uint32_t> limit;
};

void describe(Describer<Diff>& type) {
  type.name("world.diff", "");
  type.field("a", &Diff::a, "One world.");
  type.field("b", &Diff::b, "The other.").required();
  type.field("limit", &Diff::limit,
             "The most differences to list. Without it, the reply is cut at about 16 KB.");
}

/// Opaque state, such as the physics engine's, is shown by its size.
Value shortened(Difference difference) {
  constexpr std::size_t longest = 1024;
  for (Value* side : {&difference.a, &difference.b}) {
    if (const std::size_t size = write_json(*side).size(); size > longest) {
      *side = format_text("({} bytes of JSON, hash {})", size, to_hex(side->hash()));
    }
  }
  return difference.to_value();
}

Result<Value> diff(SessionCall& call, const Diff& parameters) {
  constexpr std::size_t default_reply_bytes = 12'000;
  ORRERY_TRY(call.hold({parameters.a.view(), parameters.b.view()}));
  Timeline& a = call.timeline(parameters.a.view());
  Timeline& b = call.timeline(parameters.b.view());
  const std::vector<Difference> found =
      call.unlocked([&] { return find_differences(a.world().snapshot(), b.world().snapshot()); });
  std::vector<Value> listed;
  for (std::size_t bytes = 0;
       listed.size() < std::min<std::size_t>(found.size(), parameters.limit.value_or(UINT32_MAX)) &&
       bytes < default_reply_bytes;) {
    listed.push_back(shortened(found[listed.size()]));
    bytes += parameters.limit ? 0 : write_json(listed.back()).size();
  }
  Value reply = Value::object({{"differences", Value::array(listed)},
                               {"total", found.size()},
                               {"truncated", listed.size() < found.size()}});
  ORRERY_TRY_ASSIGN(const auto parting, found.empty() ? std::nullopt : call.unlocked([&] {
    return Timeline::first_difference(a, b);
  }));
  if (parting) {
    Value first = shortened(find_differences(parting->first, parting->second).front());
    first.set("tick", parting->first.tick());
    reply.set("first", first);
  }
  return reply;
}

}  // namespace

void register_world_commands(Registry& registry) {
  add_session_command<Fork>(
      registry,
      {"world.fork", Effect::hosts,
       "Copies a world, with its past. The copy shares its memory until one of them changes.",
       R"({"name": "trial"})", Role::player},
      fork);
  add_session_command<Take>(
      registry,
      {"world.take", Effect::serves,
       "Gives the caller a world of its own from the pool, at the start of the scene.",
       R"({"seed": 7})", Role::player},
      take);
  add_session_command<Drop>(
      registry,
      {"world.drop", Effect::serves, "Ends a fork, or gives a world back to the pool.",
       R"({"name": "spare"})", Role::player},
      drop);
  add_session_command<List>(
      registry, {"world.list", Effect::serves, "Lists the session's worlds.", "{}", Role::observer},
      list);
  add_session_command<Diff>(registry,
                            {"world.diff", Effect::serves,
                             "Lists how two worlds differ now, and under 'first' the tick and "
                             "field at which they parted.",
                             R"({"a": "main", "b": "spare"})", Role::observer},
                            diff);
}

}  // namespace orrery::detail
