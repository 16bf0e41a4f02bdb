#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <string_view>

namespace orrery::editor {

using test::fails;
using test::json;
using test::must;

/// A workbench on a small scene that has a hierarchy, a prefab, a joint, and data of an unknown
/// kind.
class Benched : public ::testing::Test {
 public:
  Benched() {
    must(create_project(folder.path(), "empty-3d"));
    folder.write("prefabs/lamp.prefab", R"({"kind": "prefab", "version": 1, "entities": [
      {"name": "Lamp", "components": {"MeshRenderer": {}}},
      {"name": "Bulb", "parent": "Lamp", "components": {"PointLight": {}}}]})");
    folder.write("scenes/main.scene", R"({"kind": "scene", "version": 1, "entities": [
      {"name": "Arm", "components": {"Transform": {"position": [1, 2, 3], "scale": [2, 2, 2]}, "Weather": {"rain": 1}}},
      {"name": "Hand", "parent": "Arm", "components": {"Transform": {"position": [1, 0, 0]}, "RigidBody": {}, "Collider": {}}},
      {"name": "Ring", "parent": "Arm", "components": {"RigidBody": {}, "Collider": {}, "Joint": {"other": "Hand"}}},
      {"name": "Light", "components": {"Prefab": {"source": "prefabs/lamp.prefab"}}}]})");
    reopen();
    must(bench->call("scene.save"));
  }

  void reopen() {
    bench.reset();
    bench = must(Workbench::open(
        {.folder = folder.path(), .serves = false, .program_folder = test::program_folder()}));
    bench->poll();
  }

  [[nodiscard]] Entity named(std::string_view name) const {
    return must(find_entity(bench->world(), name));
  }
  Value call(std::string_view method, std::string_view params = "{}") const {
    return must(bench->call(method, json(params)));
  }
  [[nodiscard]] std::string file() const {
    return must(read_file(folder.path() + "/scenes/main.scene"));
  }

  test::TemporaryFolder folder;
  std::unique_ptr<Workbench> bench;
};

}  // namespace orrery::editor
