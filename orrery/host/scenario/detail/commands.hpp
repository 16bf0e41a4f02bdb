#pragma once

#include <memory>

namespace orrery {
class Registry;
class Screen;
}  // namespace orrery

namespace orrery::detail {

void register_capture_command(Registry& registry);
void register_eval_command(Registry& registry);
void register_replay_command(Registry& registry);
void register_scenario_command(Registry& registry, Screen& screen);

}  // namespace orrery::detail
