#include <orrery/host/catalog/module.hpp>
#include <orrery/host/control/agents.hpp>
#include <orrery/host/guide/module.hpp>
#include <orrery/host/scenario/module.hpp>
#include <orrery/host/sweep/sweep.hpp>
#include <orrery/host/toolkit/detail/editor_commands.hpp>
#include <orrery/host/training/module.hpp>
#include <orrery/host/workspace/module.hpp>

namespace orrery {

std::vector<Module> toolkit_modules(const std::shared_ptr<Screen>& screen, EditorLink editor) {
  return {
      view_commands(screen), register_workspace,        register_catalog,
      register_guide,        register_agents,           scenario_commands(screen),
      register_sweeps,       training_commands(screen), detail::editor_commands(std::move(editor))};
}

std::vector<Module> all_modules() {
  return toolkit_modules(std::make_shared<Screen>(Log()));
}

}  // namespace orrery
