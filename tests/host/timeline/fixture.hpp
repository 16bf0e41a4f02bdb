#pragma once

#include <orrery/host/timeline/timeline.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/scene/transform.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {

/// Comes and goes, so that sparse storage is in the picture.
struct Fuse {
  static constexpr bool sparse = true;
  std::int32_t ticks = 0;
};

inline void describe(Describer<Fuse>& type) {
  type.name("Fuse", "");
  type.field("ticks", &Fuse::ticks, "");
}

/// Things drift at random and burn out. A Fuse that starts below zero fails a tick, when it is at
/// -100.
inline std::shared_ptr<const Registry> drifting_registry() {
  const auto registry = std::make_shared<Registry>();
  register_scene(*registry);
  registry->add_component<Fuse>();
  registry->add_system("drift", Stage::rules,
                       [](Query<Transform>& all, Write<RandomStreams> chance) {
                         all.each([&](Transform& transform) {
                           transform.position.x += chance->stream("wind").range(-1, 1);
                         });
                       });
  registry->add_system(
      "burn", Stage::rules, [](Query<Fuse>& fuses, Deferred& deferred) -> Result<> {
        bool broken = false;
        fuses.each([&](Entity entity, Fuse& fuse) {
          broken |= --fuse.ticks == -100;
          if (fuse.ticks == 0) {
            deferred.despawn(entity);
          }
        });
        return broken ? fail("broken", "a fuse went wrong").hint("Mend it.") : Result<>();
      });
  must(registry->finish());
  return registry;
}

class TimelineTest : public ::testing::Test {
 public:
  std::unique_ptr<Timeline> make(const TimelineOptions& options = {}) {
    return std::make_unique<Timeline>(registry, World(registry).snapshot(), options);
  }

  Result<Value> edit(Timeline& timeline, std::string_view method, std::string_view params) {
    return timeline.edit(**registry->command(method), json(params));
  }

  Entity spawn(Timeline& timeline, std::string_view components = R"({"Transform": {}})") {
    return must(edit(timeline, "entity.spawn",
                     format_text(R"({{"components": {}}})", components)))["entity"]
        .as_entity();
  }

  std::shared_ptr<const Registry> registry = drifting_registry();
};

}  // namespace orrery::test
