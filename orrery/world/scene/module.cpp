#include <orrery/world/commands/registry.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/scene/owner.hpp>

namespace orrery {

void register_scene(Registry& registry) {
  detail::register_hierarchy(registry);
  detail::register_transforms(registry);
  detail::register_editing(registry);
  registry.add_component<Owner>();
  detail::register_entity_commands(registry);
  detail::register_copying(registry);
  detail::register_query_command(registry);
  detail::register_prefabs(registry);
  detail::register_prefab_commands(registry);
  detail::register_scene_changes(registry);
}

}  // namespace orrery
