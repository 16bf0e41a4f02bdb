#pragma once

#include <orrery/tools/editor/detail/panel.hpp>

// Each also adds its actions to the desk.

namespace orrery::editor::detail {

Panel* make_scene_view(Desk& desk);
Panel* make_game_view(Desk& desk);
Panel* make_debugger(Desk& desk);
Panel* make_timeline(Desk& desk);
Panel* make_hierarchy(Desk& desk);
Panel* make_inspector(Desk& desk);
Panel* make_asset_browser(Desk& desk);
Panel* make_console(Desk& desk);
Panel* make_profiler(Desk& desk);
Panel* make_history(Desk& desk);
Panel* make_material_panel(Desk& desk);
Panel* make_tiles_panel(Desk& desk);
Panel* make_animation_panel(Desk& desk);
Panel* make_particles_panel(Desk& desk);
Panel* make_behavior_panel(Desk& desk);
Panel* make_streaming_panel(Desk& desk);
Panel* make_rules_panel(Desk& desk);
Panel* make_mind_panel(Desk& desk);
Panel* make_data_panel(Desk& desk);
Panel* make_terrain_panel(Desk& desk);
/// After the scene view, some of whose actions it shows.
Panel* make_modelling_panel(Desk& desk);
Panel* make_input_map_panel(Desk& desk);
Panel* make_project_settings(Desk& desk);
Panel* make_preferences_panel(Desk& desk);
Panel* make_scene_tabs(Desk& desk);
Panel* make_notices(Desk& desk);

}  // namespace orrery::editor::detail
