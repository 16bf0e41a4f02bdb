#pragma once

#include <orrery/view/ui/detail/controller.hpp>

namespace orrery::ui {

/// A row of ui.tree, for a widget that is shown.
Value describe_widget(const Node& node, const Placement& placement, const Controller& controller,
                      const WorldView& world);

}  // namespace orrery::ui
