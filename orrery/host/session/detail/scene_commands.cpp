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
  ORRERY_TRY_ASSIGN(const Document document,
                    call.session.read_scene(parameters.path.empty() ? call.session.document().path
                                                                    : parameters.path.view()));
  call.session.start(call.world_name, document);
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
Result<std::string> id_for(const Session& session, const std::string& path) {
  std::string id = path == session.document().path ? session.document().id : "";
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
  ORRERY_TRY_ASSIGN(const std::string path,
                    asset_path(folder, parameters.path.empty() ? call.session.document().path
                                                               : parameters.path.view()));
  ORRERY_TRY_ASSIGN(std::string id, id_for(call.session, path));
  const Value scene = parameters.live ? save_scene(call.timeline.world())
                                      : save_scene(call.session.document().world);
  ORRERY_TRY(folder.write(path, write_resource({std::move(id), scene}, scene_kind, scene_version)));
  return Value::object({{"path", path}, {"entities", scene["entities"].items().size()}});
}

}  // namespace

void register_scene_commands(Registry& registry) {
  add_session_command<Load>(registry, "scene.load",
                            "Opens a scene at tick 0. Edits that were not saved are dropped.",
                            R"({"path": "scenes/main.scene"})", load);
  add_session_command<Save>(
      registry, "scene.save",
      "Writes the scene with the edits made at tick 0, and nothing from play.",
      R"({"path": "scenes/copy.scene"})", save);
}

}  // namespace orrery::detail
