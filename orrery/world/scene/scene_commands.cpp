// Adding a scene to a world, and changing to another. Both depend only on the world and its pinned
// files, so scripts can use them, and a rewind takes them back.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/detail/loader.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

struct Add {
  SharedString path;
  SharedString name;
  Entity parent;
  Vec3 position;
};

void describe(Describer<Add>& type) {
  type.name("scene.add", "");
  type.field("path", &Add::path, "A scene in the project.").required();
  type.field("name", &Add::name, "What to call its root; by default, after the file.");
  type.field("parent", &Add::parent, "The entity to put the root under.");
  type.field("position", &Add::position, "Where to put the root.").unit("m");
}

Result<Value> add(World& world, const Add& parameters) {
  const std::string_view file = file_name(parameters.path.view());
  const Entity root = spawn_entity(
      world, {.name = parameters.name.empty() ? file.substr(0, file.rfind('.')) : parameters.name});
  const Value components =
      Value::object({{"Prefab", Value::object({{"source", parameters.path}})},
                     {"Transform", Value::object({{"position", to_value(parameters.position)}})}});
  const Result<> made = set_components(world, root, components).and_then([&] {
    return set_parent(world, root, parameters.parent);
  });
  if (!made) {
    // A script may catch the error and carry on.
    world.despawn(root);
    return fail(made.error());
  }
  Value reply = entity_value(world, root);
  reply.set("entities", subtree_of(world, root).size() - 1);
  return reply;
}

struct NextScene {
  SharedString path;
};

void describe(Describer<NextScene>& type) {
  type.name("NextScene", "The scene that the next tick starts with, if it is to change.");
  type.field("path", &NextScene::path, "A scene in the project.").required();
}

Result<Value> change(World& world, const NextScene& parameters) {
  ORRERY_TRY(detail::read_scene_file(world, parameters.path.view()));
  world.edit_resource<NextScene>() = parameters;
  return Value::object(
      {{"path", parameters.path}, {"note", "It changes as the next tick starts."}});
}

bool is_carried(const World& world, Entity entity) {
  for (; entity; entity = parent_of(world, entity)) {
    if (world.has<Persistent>(entity)) {
      return true;
    }
  }
  return false;
}

/// Makes it a root, where it stands, and no part of anything that is about to go.
Result<> lift_out(World& world, Entity entity) {
  const Affine place = world_matrix(world, entity);
  for (Entity above = parent_of(world, entity); above; above = parent_of(world, above)) {
    const auto leaves = [&](const Expansion::Part& part) { return is_carried(world, part.entity); };
    if (auto* instance = world.edit<detail::Instance>(above)) {
      std::erase_if(instance->parts.edit(), leaves);
    }
    if (auto* expansion = world.edit<Expansion>(above)) {
      std::erase_if(expansion->parts.edit(), leaves);
    }
  }
  if (auto* local = world.edit<Transform>(entity)) {
    *local = {place.origin, place.rotation(), place.scale()};
  }
  return set_parent(world, entity, {});
}

Result<> clear_scene(World& world) {
  constexpr int most_rounds = 16;
  for (int round = 0; round < most_rounds; ++round) {
    std::vector<Entity> doomed;
    for (const Entity entity : world.entities()) {
      const Entity parent = parent_of(world, entity);
      if (!is_carried(world, entity)) {
        doomed.push_back(entity);
      } else if (parent && !is_carried(world, parent)) {
        ORRERY_TRY(lift_out(world, entity));
      }
    }
    if (doomed.empty()) {
      return {};
    }
    // What an on_destroy spawns goes in the next round.
    world.despawn_many(doomed);
    ORRERY_TRY(world.take_reported());
  }
  return fail("script_error", "the scene cannot be cleared, because despawning keeps spawning")
      .hint("Look for an on_destroy that spawns what has one too.");
}

Result<> change_scene(World& world) {
  const SharedString path = world.resource<NextScene>().path;
  if (path.empty()) {
    return {};
  }
  world.edit_resource<NextScene>() = {};
  ORRERY_TRY_ASSIGN(const Value scene, detail::read_scene_file(world, path.view()));
  ORRERY_TRY(clear_scene(world));
  detail::SceneLoader loader(world);
  for (const Entity entity : world.entities()) {
    loader.carry(entity);
  }
  // Entries with no id are dealt the ones that they always are, so a carried entity meets itself.
  const std::uint64_t chain = detail::exchange_id_chain(world, 0);
  const Result<> loaded =
      loader.load(scene).and_then([&](const Value&) { return loader.first_grave_fault(); });
  detail::exchange_id_chain(world, hash_combine(chain, world.tick()));
  return loaded ? loaded : fail(loaded.error()).in_file(path.view());
}

}  // namespace

void detail::register_scene_changes(Registry& registry) {
  registry.add_resource<NextScene>();
  registry.add_system("scene.change", Stage::input, change_scene);
  registry.add_command(
      {"scene.add", Effect::edits,
       "Adds a scene below a new root, whole or not at all, with ids and references of its own. "
       "Despawning the root removes it.",
       R"({"path": "scenes/room.scene", "position": [10, 0, 0]})"},
      add);
  registry.add_command({"scene.change", Effect::inputs,
                        "Replaces the running world's entities with a scene's, apart from those "
                        "that are Persistent.",
                        R"({"path": "scenes/room.scene"})"},
                       change);
}

}  // namespace orrery
