#include <orrery/tools/editor/detail/panels/panels.hpp>

namespace orrery::editor::detail {

Panel* make_particles_panel(Desk& desk) {
  return new Panel(desk);
}

}  // namespace orrery::editor::detail
