#pragma once

#include <orrery/tools/editor/detail/panel.hpp>

namespace orrery::editor::detail {

/// Lists how the last run's world differs from the scene that it started from, and applies the
/// parts that are ticked as one step. What was edited by hand starts ticked.
void offer_runtime_changes(Desk& desk);

}  // namespace orrery::editor::detail
