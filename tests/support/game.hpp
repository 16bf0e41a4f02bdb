#pragma once

#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/scene/scene_file.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {

/// A world with no session around it. It has the scene and visual modules, and `modules`.
class Game : public ::testing::Test {
 public:
  using Module = void (*)(Registry&);

  explicit Game(std::initializer_list<Module> modules = {}, Assets::Cook cook = {})
      : registry(make_registry(modules)) {
    services->provide(std::make_shared<Assets>(Folder(folder.path()), std::move(cook)));
  }

  Result<Value> call(std::string_view command, const Value& parameters) {
    return must(registry->command(command))->call(world, parameters);
  }
  Result<Value> call(std::string_view command, const char* parameters) {
    return call(command, json(parameters));
  }
  Entity spawn(const char* parameters) {
    return must(call("entity.spawn", parameters))["entity"].as_entity();
  }
  Result<Value> set(Entity entity, std::string_view components) {
    return call("entity.set",
                Value::object({{"entity", entity}, {"components", json(components)}}));
  }
  [[nodiscard]] Entity find(std::string_view name) const { return must(find_entity(world, name)); }
  [[nodiscard]] Vec3 origin(Entity entity) const {
    return world.get<WorldTransform>(entity)->matrix.origin;
  }

  void step(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) {
      must(world.step());
    }
  }

  /// Replaces the world with a scene.
  Result<> load(const Value& scene) {
    world.restore(World(registry, services).snapshot());
    return load_scene(world, scene);
  }
  /// Saves the world as a scene and loads it, which must then save the same.
  Value reload() {
    Value saved = save_scene(world);
    must(load(json(::testing::PrintToString(saved))));
    EXPECT_EQ(save_scene(world), saved);
    return saved;
  }

  TemporaryFolder folder;
  std::shared_ptr<const Registry> registry;
  std::shared_ptr<Services> services = std::make_shared<Services>();
  World world{registry, services};

 private:
  static std::shared_ptr<const Registry> make_registry(std::initializer_list<Module> modules) {
    auto made = std::make_shared<Registry>();
    register_scene(*made);
    register_visual(*made);
    for (const Module module : modules) {
      module(*made);
    }
    must(made->finish());
    return made;
  }
};

}  // namespace orrery::test
