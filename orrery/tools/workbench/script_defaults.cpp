#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/sdk.hpp>
#include <orrery/tools/workbench/script_defaults.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::editor {

std::optional<Result<Value>> ScriptDefaults::state_of(const Snapshot& world, Entity entity) {
  if (!loaded_for_ || &loaded_for_.services() != &world.services()) {
    loaded_for_ = world;
    loads_.clear();
  }
  const std::string path(world.get<Script>(entity)->source.path.view());
  if (path.empty()) {
    return world.get<Script>(entity)->state;
  }
  const auto [load, is_new] = loads_.try_emplace(path);
  if (is_new) {
    workers_[script_language(path)].add(
        [this, world, entity, path](const std::stop_token&) -> Worker::Sequel {
          World bare(world);
          bare.edit<Script>(entity)->state = Value::object();
          const Result<> loaded = script_state(bare, entity).transform([](const Value&) {});
          return [this, world, path, loaded] {
            if (&world.services() == &loaded_for_.services()) {
              loads_[path] = loaded;
              ended_ = true;
            }
          };
        });
  }
  return load->second.transform([&](const Result<>& loaded) {
    return loaded.and_then([&] { return script_state(World(world), entity); });
  });
}

bool ScriptDefaults::finish() {
  for (Worker& worker : workers_ | std::views::values) {
    worker.finish();
  }
  return std::exchange(ended_, false);
}

void ScriptDefaults::forget_failures() {
  std::erase_if(loads_, [](const auto& load) { return load.second && !*load.second; });
}

bool ScriptDefaults::idle() const {
  return std::ranges::all_of(workers_ | std::views::values, &Worker::idle);
}

}  // namespace orrery::editor
