#include <orrery/host/scenario/module.hpp>

namespace orrery {

Module scenario_commands(std::shared_ptr<Screen> /*screen*/) {
  return [](Registry&) {};
}

}  // namespace orrery
