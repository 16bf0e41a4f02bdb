#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/world/scene/scene_file.hpp>

namespace orrery::detail {
namespace {

struct Load {
  SharedString path;
};

void describe(Describer<Load>& type) {
  type.name("scene.load", "");
  type.field("path", &Load::path, "In the project; by default, the open scene's.");
}

Result<Value> load(const SessionCall& call, const Load& parameters) {
  SessionState& state = call.state();
  // Not SessionCall::hold, which insists on the scene that is open.
  ORRERY_TRY(call.request().hold(std::array{call.world_name}));
  ORRERY_TRY_ASSIGN(Document document,
                    call.session.read_scene(parameters.path.empty() ? state.document.path
                                                                    : parameters.path.view()));
  if (call.world_name == main_world) {
    document.revision = state.saved_revision = ++state.last_revision;
    call.session.playback().playing = false;
  }
  call.request().start(call.world_name, document);
  return Value::object({{"path", document.path},
                        {"entities", document.world.entity_count()},
                        {"tick", 0},
                        {"hash", to_hex(document.world.hash())}});
}

struct Save {
  SharedString path;
  bool live = false;
};

void describe(Describer<Save>& type) {
  type.name("scene.save", "");
  type.field("path", &Save::path, "In the project; by default, the open scene's.");
  type.field("live", &Save::live,
             "Save the entities as they are in the running world, rather than the scene.");
}

/// The id that the file is to have. It fails rather than replace something that is not a scene.
Result<std::string> id_for(const Session& session, const Document& document,
                           const std::string& path) {
  std::string id = path == document.path ? document.id : "";
  if (const Result<std::string> old = session.project().folder.read(path); old && id.empty()) {
    const Result<Resource> scene = parse_resource(*old, scene_kind, scene_version);
    if (!scene && !old->empty() &&
        (file_extension(path) != ".scene" || scene.error().code == "newer_version")) {
      return fail("wrong_kind",
                  "saving would replace this file, which is not a scene that this engine reads")
          .hint("Save under another name, such as scenes/level.scene.")
          .in_file(path);
    }
    id = scene ? scene->id : "";
  }
  return id.empty() ? to_hex(hash_text(path, hash_text(session.project().id))) : id;
}

Result<Value> save(const SessionCall& call, const Save& parameters) {
  const Folder& folder = call.session.project().folder;
  const Document& document = call.request().document();
  ORRERY_TRY_ASSIGN(
      const std::string path,
      asset_path(folder, parameters.path.empty() ? document.path : parameters.path.view()));
  ORRERY_TRY_ASSIGN(std::string id, id_for(call.session, document, path));
  const Value scene =
      parameters.live ? save_scene(call.timeline().world()) : save_scene(document.world);
  ORRERY_TRY(folder.write(path, write_resource({std::move(id), scene}, scene_kind, scene_version)));
  if (path == document.path) {
    call.state().saved_revision =
        parameters.live ? ++call.state().last_revision : document.revision;
  }
  return Value::object({{"path", path}, {"entities", scene["entities"].items().size()}});
}

}  // namespace

void register_scene_commands(Registry& registry) {
  add_session_command<Load>(
      registry,
      {"scene.load", Effect::serves,
       "Opens a scene at tick 0. Undo brings back the one before, with its unsaved edits.",
       R"({"path": "scenes/main.scene"})"},
      load);
  add_session_command<Save>(
      registry,
      {"scene.save", Effect::hosts,
       "Writes the scene with the edits made at tick 0, and nothing from play.",
       R"({"path": "scenes/copy.scene"})"},
      save);
}

}  // namespace orrery::detail
