// From the text of a scene, in memory, to a world; against RapidJSON making a document of the same.

#include <bench/bench.hpp>
#include <orrery/base/core/random.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>

#include <rapidjson/document.h>

namespace orrery::bench {
namespace {

constexpr std::size_t entity_count = 100'000;

/// Each is placed and drawn. Half have a collider, a quarter a body, and a quarter a parent.
Result<std::string> saved_scene(World& world) {
  Random random(1);
  const auto number = [&] { return static_cast<float>(random.unit()); };
  Entity previous;
  for (std::size_t i = 0; i < entity_count; ++i) {
    const Entity entity = spawn_entity(world, {.name = format_text("Thing {}", i)});
    world.add(entity, Transform{Vec3{number(), number(), number()} * 500,
                                normalize(Quat{0, number(), 0, 1})});
    world.add(entity, MeshRenderer{.color = {number(), number(), number()}});
    if (i % 2 == 0) {
      world.add<Collider>(entity);
    }
    if (i % 4 == 0) {
      world.add<RigidBody>(entity);
    }
    ORRERY_TRY(i % 4 == 1 ? set_parent(world, entity, previous) : Result<>());
    previous = entity;
  }
  return write_resource({"bench", save_scene(world)}, scene_kind, scene_version);
}

/// As a person or a script would write it: no ids, and no field that has its default.
std::string terse_scene() {
  std::string text = R"({"kind": "scene", "version": 1, "entities": [)";
  for (std::size_t i = 0; i < entity_count; ++i) {
    text += format_text(
        R"({}{{"name": "Thing {}", "components": {{"Transform": {{"position": [{}, 0.5, {}]}}, "MeshRenderer": {{}}}}}})",
        i > 0 ? ",\n" : "", i, i % 300, i / 300);
  }
  return text + "]}";
}

Result<Pair> measure(const Snapshot& empty, const std::string& text) {
  bool whole = true;
  const Pair times = medians(
      15,
      [&] {
        World world(empty);
        const double seconds = time_seconds([&] {
          const Result<LoadedScene> loaded = load_scene_text(world, text, scene_kind);
          whole = whole && loaded && loaded->faults.empty();
        });
        whole = whole && world.entity_count() == entity_count;
        return seconds;
      },
      [&] {
        rapidjson::Document document;
        const double seconds = time_seconds([&] { document.Parse(text.c_str()); });
        whole = whole && document["entities"].Size() == entity_count;
        return seconds;
      });
  if (!whole) {
    return fail("corrupt_file", "the scene did not load").hint("Run the tests of world/scene.");
  }
  return times;
}

}  // namespace

Result<> scene_loading(Report report) {
  ORRERY_TRY_ASSIGN(const auto registry, make_registry());
  const auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Assets>(Folder("."), Assets::Cook()));
  World source(registry, services);
  const Snapshot empty = source.snapshot();
  ORRERY_TRY_ASSIGN(const std::string text, saved_scene(source));
  ORRERY_TRY_ASSIGN(const Pair saved, measure(empty, text));
  ORRERY_TRY_ASSIGN(const Pair terse, measure(empty, terse_scene()));
  report({.name = "assets/load_scene",
          .ours = saved.ours * 1000,
          .baseline = saved.baseline * 1000,
          .unit = "ms",
          .target = 4,
          .details =
              Value::object({{"entities", entity_count},
                             {"bytes", text.size()},
                             {"terse_ms", static_cast<float>(terse.ours * 1000)},
                             {"terse_ratio", static_cast<float>(terse.ours / terse.baseline)}})});
  return {};
}

}  // namespace orrery::bench
