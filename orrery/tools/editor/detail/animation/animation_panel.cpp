#include <orrery/tools/editor/detail/panels/panels.hpp>

namespace orrery::editor::detail {

Panel* make_animation_panel(Desk& desk) {
  return new Panel(desk);
}

}  // namespace orrery::editor::detail
