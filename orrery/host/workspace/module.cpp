#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/module.hpp>

namespace orrery {

void register_workspace(Registry& registry) {
  detail::register_read_commands(registry);
  detail::register_write_commands(registry);
  detail::register_move_commands(registry);
  detail::register_project_commands(registry);
  detail::register_check_commands(registry);
  detail::register_export_command(registry);
  detail::register_script_commands(registry);
  detail::register_shape_export(registry);
}

}  // namespace orrery
