#include <orrery/sim/modelling/detail/parts.hpp>
#include <orrery/sim/modelling/module.hpp>

namespace orrery {

void register_modelling(Registry& registry) {
  modelling::register_shapes(registry);
  modelling::register_reading_commands(registry);
  modelling::register_element_commands(registry);
  modelling::register_whole_commands(registry);
}

}  // namespace orrery
