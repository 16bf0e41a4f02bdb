#include <orrery/base/json/json.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/world/ecs/difference.hpp>

namespace orrery::detail {
namespace {

struct Fork {
  SharedString name;
};

void describe(Describer<Fork>& type) {
  type.name("world.fork", "");
  type.field("name", &Fork::name, "What to pass as 'world' to reach the copy.").required();
}

Result<Value> fork(const SessionCall& call, const Fork& parameters) {
  ORRERY_TRY(call.session.fork(parameters.name.view(), call.timeline));
  Value reply = moment_of(call.timeline.world());
  reply.set("name", parameters.name);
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
  ORRERY_TRY(call.session.drop(parameters.name.view()));
  return Value::object({{"name", parameters.name}});
}

Result<Value> list(const SessionCall& call, NoParameters /*none*/) {
  Value worlds = Value::array();
  for (const std::string_view name : call.session.world_names()) {
    const World& world = (*call.session.timeline(name))->world();
    worlds.push(Value::object(
        {{"name", name}, {"tick", world.tick()}, {"entities", world.entity_count()}}));
  }
  return Value::object({{"worlds", worlds}});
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

Result<Value> diff(const SessionCall& call, const Diff& parameters) {
  constexpr std::size_t default_reply_bytes = 12'000;
  ORRERY_TRY_ASSIGN(Timeline* const a, call.session.timeline(parameters.a.view()));
  ORRERY_TRY_ASSIGN(Timeline* const b, call.session.timeline(parameters.b.view()));
  const std::vector<Difference> found =
      find_differences(a->world().snapshot(), b->world().snapshot());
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
  ORRERY_TRY_ASSIGN(const auto parting,
                    found.empty() ? std::nullopt : Timeline::first_difference(*a, *b));
  if (parting) {
    Value first = shortened(find_differences(parting->first, parting->second).front());
    first.set("tick", parting->first.tick());
    reply.set("first", first);
  }
  return reply;
}

struct SaveFile {
  SharedString path;
};

void describe(Describer<SaveFile>& type) {
  type.name("this command", "");
  type.field("path", &SaveFile::path, "A saved game, in the project.").required();
}

Result<Value> save(const SessionCall& call, const SaveFile& parameters) {
  const Folder& folder = call.session.project().folder;
  ORRERY_TRY_ASSIGN(const std::string bytes, encode_save_game(call.timeline.world().snapshot()));
  if (const auto old = folder.read(parameters.path.view()); old && !looks_like_save_game(*old)) {
    return fail("wrong_kind", "saving would replace this file, which is not a saved game")
        .hint("Save under another name, such as saves/quick.save.")
        .in_file(parameters.path.view());
  }
  ORRERY_TRY(folder.write(parameters.path.view(), bytes));
  Value reply = moment_of(call.timeline.world());
  reply.set("path", parameters.path);
  return reply;
}

Result<Value> load(const SessionCall& call, const SaveFile& parameters) {
  ORRERY_TRY_ASSIGN(const std::string bytes,
                    call.session.project().folder.read(parameters.path.view()));
  if (const Result<> loaded = call.session.load_game(call.world_name, bytes); !loaded) {
    return fail(loaded.error()).in_file(parameters.path.view());
  }
  return moment_of((*call.session.timeline(call.world_name))->world());
}

}  // namespace

void register_world_commands(Registry& registry) {
  add_session_command<Fork>(
      registry, "world.fork",
      "Copies a world, with its past. The copy shares its memory until one of them changes.",
      R"({"name": "trial"})", fork);
  add_session_command<Drop>(registry, "world.drop", "Ends a fork.", R"({"name": "spare"})", drop);
  add_session_command<NoParameters>(registry, "world.list", "Lists the session's worlds.", "{}",
                                    list);
  add_session_command<Diff>(
      registry, "world.diff",
      "Lists how two worlds differ now, and under 'first' the tick and field at which they parted.",
      R"({"a": "main", "b": "spare"})", diff);
  add_session_command<SaveFile>(registry, "world.save",
                                "Writes a saved game: all the state of a world.",
                                R"({"path": "saves/quick.save"})", save);
  add_session_command<SaveFile>(registry, "world.load",
                                "Replaces a world, and its past, with a saved game.",
                                R"({"path": "saves/quick.save"})", load);
}

}  // namespace orrery::detail
