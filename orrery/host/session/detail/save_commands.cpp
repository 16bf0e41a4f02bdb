#include <orrery/host/session/detail/commands.hpp>
#include <orrery/host/timeline/save_game.hpp>

namespace orrery::detail {
namespace {

struct SaveFile {
  SharedString path = "saves/quick.save";
};

void describe(Describer<SaveFile>& type) {
  type.name("this command", "");
  type.field("path", &SaveFile::path, "A saved game, in the project.");
}

Result<Value> save_game_file(const SessionCall& call, const SaveFile& parameters) {
  const Folder& folder = call.session.project().folder;
  World& world = call.timeline().world();
  ORRERY_TRY_ASSIGN(const std::string bytes, encode_save_game(world.snapshot()));
  if (const auto old = folder.read(parameters.path.view()); old && !looks_like_save_game(*old)) {
    return fail("wrong_kind", "saving would replace this file, which is not a saved game")
        .hint("Save under another name, such as saves/quick.save.")
        .in_file(parameters.path.view());
  }
  ORRERY_TRY(folder.write(parameters.path.view(), bytes, Content::output));
  Value reply = moment_of(world);
  reply.set("path", parameters.path);
  return reply;
}

Result<Value> load_game_file(const SessionCall& call, const SaveFile& parameters) {
  ORRERY_TRY_ASSIGN(const std::string bytes,
                    call.session.project().folder.read(parameters.path.view()));
  const Result<Snapshot> game = call.session.read_game(bytes);
  if (!game) {
    return fail(game.error()).in_file(parameters.path.view());
  }
  call.state().replace(*call.request().held(call.world_name), *game);
  return moment_of(call.timeline().world());
}

}  // namespace

void register_save_commands(Registry& registry) {
  add_session_command<SaveFile>(
      registry,
      {"world.save", Effect::hosts, "Writes a saved game: all the state of a world.",
       R"({"path": "saves/quick.save"})"},
      save_game_file);
  add_session_command<SaveFile>(
      registry,
      {"world.load", Effect::hosts, "Replaces a world, and its past, with a saved game.",
       R"({"path": "saves/quick.save"})"},
      load_game_file);
}

}  // namespace orrery::detail
