#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/overrides.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery::detail {
namespace {

struct Load {
  SharedString path;
  SharedString from;
};

void describe(Describer<Load>& type) {
  type.name("scene.load", "");
  type.field("path", &Load::path, "A scene or a prefab in the project; by default, the open one.");
  type.field("from", &Load::from,
             "Another file to take its contents from, such as a backup. It is then unsaved.");
}

Result<Value> load(SessionCall& call, const Load& parameters) {
  SessionState& state = call.state();
  // Not SessionCall::hold, which insists on the scene that is open.
  ORRERY_TRY(call.request().hold(std::array{call.world_name}));
  const std::string path(parameters.path.empty() ? state.document.path : parameters.path.view());
  const Folder& folder = call.session.project().folder;
  ORRERY_TRY_ASSIGN(Document document, call.unlocked([&] {
    return folder.read(parameters.from.empty() ? path : parameters.from.view())
        .and_then([&](const std::string& text) {
          return call.session.build_scene(path, text, call.session.options().keep_faults);
        });
  }));
  if (call.world_name == main_world) {
    ORRERY_TRY(check_not_parked(state, document.path));
    document.revision = ++state.last_revision;
    if (parameters.from.empty()) {
      state.saved_revision = document.revision;
    } else {
      document.file_hash = hash_text(folder.read(path).value_or(""));
    }
    state.opened(document);
    call.session.playback().playing = false;
  }
  call.request().start(call.world_name, document);
  Value reply = Value::object({{"path", document.path},
                               {"entities", document.world.entity_count()},
                               {"tick", 0},
                               {"hash", to_hex(document.world.hash())}});
  std::vector<Value> problems;
  for (const SceneFault& fault : document.faults) {
    problems.push_back(error_to_value(fail(fault.error).in_file(document.path).error()));
    problems.back().set("severity", fault.grave ? "error" : "warning");
  }
  if (!problems.empty()) {
    reply.set("note", "What did not load is under 'unread' in entity.get, and a save keeps it.");
    reply.set("problems", Value::array(std::move(problems)));
  }
  return reply;
}

constexpr std::string_view force_doc = "Replace a file that has changed since this session saw it.";

/// The id that the file is to have. It fails rather than replace what would then be lost.
Result<std::string> prepare_to_replace(const SessionCall& call, const std::string& path,
                                       bool force) {
  const Project& project = call.session.project();
  const std::string fresh_id = to_hex(hash_text(path, hash_text(project.id)));
  const Document& document = call.request().document();
  const Result<std::string> old = project.folder.read(path);
  const Result<Resource> scene = old.and_then([&](const std::string& text) {
    return parse_resource(text, scene_kind_of(path), scene_version);
  });
  if (!scene && scene.error().code == "newer_version") {
    return fail(scene.error()).within("it is read-only").in_file(path);
  }
  if (const std::string extension = file_extension(path);
      old && !scene && !old->empty() && extension != ".scene" && extension != ".prefab") {
    return fail("wrong_kind", "saving would replace this file, which is not a scene")
        .hint("Save under another name, such as scenes/level.scene.")
        .in_file(path);
  }
  if (const auto seen = call.state().file_hashes.find(path);
      old && !force && seen != call.state().file_hashes.end() && seen->second != hash_text(*old)) {
    return fail("file_changed", "this file has changed since the session opened or saved it")
        .hint(R"(scene.load takes the file's version, another path keeps both, and "force": true )"
              "replaces the file's.")
        .in_file(path);
  }
  const std::string id = scene ? scene->id : path == document.path ? document.id : "";
  return id.empty() ? fresh_id : id;
}

Result<Value> write(const SessionCall& call, const WorldView& world, Value scene,
                    std::string_view spelling, bool force) {
  const Folder& folder = call.session.project().folder;
  ORRERY_TRY_ASSIGN(const std::string path, asset_path(folder, spelling));
  ORRERY_TRY(folder.check_writable(path));
  if (const auto root = scene_kind_of(path) == prefab_kind ? prefab_root(scene) : nullptr; !root) {
    return fail(root.error()).in_file(path);
  }
  Value reply = Value::object({{"path", path}, {"entities", scene["entities"].items().size()}});
  ORRERY_TRY_ASSIGN(std::string id, prepare_to_replace(call, path, force));
  ORRERY_TRY(add_asset_ids(world, scene));
  const std::string text =
      write_resource({std::move(id), scene}, scene_kind_of(path), scene_version);
  ORRERY_TRY(folder.save(path, text));
  call.state().file_hashes[path] = hash_text(text);
  return reply;
}

struct Save {
  SharedString path;
  bool live = false;
  bool force = false;
};

void describe(Describer<Save>& type) {
  type.name("scene.save", "");
  type.field("path", &Save::path, "In the project; by default, the open scene's.");
  type.field("live", &Save::live,
             "Save the entities as they are in the running world, rather than the scene.");
  type.field("force", &Save::force, force_doc);
}

Result<Value> save(const SessionCall& call, const Save& parameters) {
  const Document& document = call.request().document();
  const WorldView& world =
      parameters.live ? static_cast<const WorldView&>(call.timeline().world()) : document.world;
  ORRERY_TRY_ASSIGN(
      Value reply,
      write(call, world, save_scene(world),
            parameters.path.empty() ? document.path : parameters.path.view(), parameters.force));
  if (reply["path"].as_string() == document.path) {
    call.state().saved_revision =
        parameters.live ? ++call.state().last_revision : document.revision;
  }
  return reply;
}

struct SavePrefab {
  Entity entity;
  SharedString path;
  bool force = false;
};

void describe(Describer<SavePrefab>& type) {
  type.name("prefab.save", "");
  type.field("entity", &SavePrefab::entity, "The root.").required();
  type.field("path", &SavePrefab::path, "A .prefab file in the project.").required();
  type.field("force", &SavePrefab::force, force_doc);
}

Result<Value> save_prefab(const SessionCall& call, const SavePrefab& parameters) {
  if (scene_kind_of(parameters.path.view()) != prefab_kind) {
    return fail("wrong_kind", "'{}' is not named like a prefab", parameters.path.view())
        .hint("End the name with .prefab.");
  }
  const World& world = call.timeline().world();
  ORRERY_TRY_ASSIGN(const std::string path,
                    asset_path(call.session.project().folder, parameters.path.view()));
  for (const Entity entity : subtree_of(world, parameters.entity)) {
    if (const auto* inner = world.get<Prefab>(entity);
        inner != nullptr &&
        world.services().get<SceneLibrary>().uses(world, inner->source.path.view(), path)) {
      return fail("prefab_cycle", "{} is made from {}, which would then contain itself",
                  entity_label(world, entity), path)
          .hint("Save under another name, or prefab.unpack it first.");
    }
  }
  std::vector<Entity> dropped;
  ORRERY_TRY_ASSIGN(Value reply, write(call, world, save_subtree(world, parameters.entity, dropped),
                                       path, parameters.force));
  if (!dropped.empty()) {
    reply.set("warning", format_text("A reference to {}, which is outside it, was saved as null.",
                                     entity_label(world, dropped.front())));
  }
  return reply;
}

struct ApplyPrefab {
  Entity entity;
};

void describe(Describer<ApplyPrefab>& type) {
  type.name("prefab.apply", "");
  type.field("entity", &ApplyPrefab::entity, "An entity that has a Prefab.").required();
}

/// The scene, with nothing left of an instance's overrides but where it stands.
Value without_overrides(const WorldView& world, Entity instance) {
  Value scene = save_scene(world);
  std::vector<Value> entries(std::from_range, scene["entities"].items());
  for (Value& entry : entries) {
    if (entry["id"].as_shared_string() == world.get<Identity>(instance)->id) {
      Value components = Value::object({{"Prefab", entry["components"]["Prefab"]}});
      if (Value place = entry["components"]["Transform"]; place.is_object()) {
        place.erase("scale");
        components.set("Transform", place);
      }
      entry.set("components", components);
      entry.erase("overrides");
    }
  }
  scene.set("entities", Value::array(std::move(entries)));
  return scene;
}

Result<Value> apply_prefab(const SessionCall& call, const ApplyPrefab& parameters) {
  ORRERY_TRY(check_is_editing(call, "prefab.apply"));
  const Document old = call.request().document();
  ORRERY_TRY(overrides_of(old.world, parameters.entity));
  const std::string path(old.world.get<Prefab>(parameters.entity)->source.path.view());
  ORRERY_TRY_ASSIGN(Value prefab, old.world.services().get<SceneLibrary>().get(old.world, path));
  ORRERY_TRY_ASSIGN(prefab, with_overrides(old.world, parameters.entity, prefab));
  ORRERY_TRY(check_not_parked(call.state(), path));
  ORRERY_TRY_ASSIGN(Value reply, write(call, old.world, prefab, path, true));
  const std::string text = write_resource({old.id, without_overrides(old.world, parameters.entity)},
                                          scene_kind_of(old.path), scene_version);
  ORRERY_TRY_ASSIGN(Document fresh, call.session.build_scene(old.path, text, true));
  fresh.file_hash = old.file_hash;
  fresh.revision = ++call.state().last_revision;
  call.request().start(main_world, std::move(fresh));
  return reply;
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
  add_session_command<ApplyPrefab>(
      registry,
      {"prefab.apply", Effect::hosts,
       "Writes an instance's overrides into its prefab, so that every instance has them. Undo does "
       "not reach the file; file.restore does.",
       R"({"entity": "Lamp"})"},
      apply_prefab);
  add_session_command<SavePrefab>(registry,
                                  {"prefab.save", Effect::hosts,
                                   "Writes an entity, and all below it, as a prefab. That of an "
                                   "instance inherits from its prefab.",
                                   R"({"entity": "Crate", "path": "prefabs/crate.prefab"})"},
                                  save_prefab);
}

}  // namespace orrery::detail
