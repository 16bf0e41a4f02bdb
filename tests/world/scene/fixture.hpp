#pragma once

#include <orrery/base/json/json.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {

struct Follow {
  Entity target;
  Value notes = Value::object();
};

inline void describe(Describer<Follow>& type) {
  type.name("Follow", "Names another entity.");
  type.field("target", &Follow::target, "Which.");
  type.field("notes", &Follow::notes, "Anything.");
}

struct SceneFile : Game {
  SceneFile() : Game({[](Registry& into) { into.add_component<Follow>(); }}) {}

  Result<> load_entities(const std::string& entities) {
    return load(json(R"({"entities": [)" + entities + "]}"));
  }

  std::vector<SceneFault> load_leniently(const Value& scene) {
    world.restore(World(registry, services).snapshot());
    return must(load_scene_leniently(world, scene));
  }

  /// Writes a .scene or a .prefab. A world reads each only once.
  void write(const std::string& path, const std::string& entities) const {
    folder.write(path, format_text(R"({{"kind": "{}", "version": 1, "entities": [{}]}})",
                                   scene_kind_of(path), entities));
  }
  void forget_files() {
    services->provide(std::make_shared<Assets>(Folder(folder.path()), Assets::Cook()));
  }

  [[nodiscard]] Entity child(Entity parent, std::string_view name) const {
    for (const Entity below : subtree_of(world, parent)) {
      if (world.get<Identity>(below)->name.view() == name) {
        return below;
      }
    }
    return {};
  }
};

}  // namespace orrery::test
