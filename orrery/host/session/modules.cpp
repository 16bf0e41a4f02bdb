#include <orrery/host/session/detail/commands.hpp>
#include <orrery/host/session/modules.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/sim/behavior/module.hpp>
#include <orrery/sim/fog/fog.hpp>
#include <orrery/sim/gameplay/module.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/logic/actions.hpp>
#include <orrery/sim/mind/module.hpp>
#include <orrery/sim/modelling/module.hpp>
#include <orrery/sim/nav/module.hpp>
#include <orrery/sim/net/module.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/sim/rules/rules.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/streaming/module.hpp>
#include <orrery/sim/tempo/time_commands.hpp>
#include <orrery/sim/tempo/tween.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/model/model.hpp>
#include <orrery/world/player/player_data.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/sound/module.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery {
namespace {

/// Every module of the simulation. Their order changes nothing.
constexpr std::array engine_modules = {
    register_scene,
    register_visual,
    register_model,
    register_sound,
    register_player_data,
    register_gui,
    register_game_time,
    register_tweens,
    register_input,
    register_scripts,
    register_physics,
    register_modelling,
    register_animation,
    register_streaming,
    logic::register_logic,
    register_rules,
    register_navigation,
    register_behavior,
    register_gameplay,
    register_fog,
    register_minds,
    register_net,
    detail::register_cell_commands,
    detail::register_step_commands,
    detail::register_debug_commands,
    detail::register_time_commands,
    detail::register_edit_commands,
    detail::register_undo_commands,
    detail::register_open_scene_commands,
    detail::register_save_commands,
    detail::register_agent_commands,
    detail::register_material_commands,
    detail::register_resource_commands,
    detail::register_reload_commands,
    detail::register_scene_commands,
    detail::register_world_commands,
    detail::register_profile_commands,
};

}  // namespace

Result<std::shared_ptr<const Registry>> make_registry(std::span<const Module> extra) {
  auto registry = std::make_shared<Registry>();
  registry->set_default_audience(Audience::everyone);
  for (const auto add : engine_modules) {
    add(*registry);
  }
  registry->set_default_audience(Audience::nobody);
  for (const Module& add : extra) {
    add(*registry);
  }
  ORRERY_TRY(registry->finish());
  return registry;
}

}  // namespace orrery
