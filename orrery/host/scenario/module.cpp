#include <orrery/host/scenario/detail/commands.hpp>
#include <orrery/host/scenario/module.hpp>

namespace orrery {

Module scenario_commands(std::shared_ptr<Screen> screen) {
  return [screen = std::move(screen)](Registry& registry) {
    detail::register_capture_command(registry);
    detail::register_eval_command(registry);
    detail::register_replay_command(registry);
    detail::register_scenario_command(registry, *screen);
  };
}

}  // namespace orrery
