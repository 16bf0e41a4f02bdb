#pragma once

#include <orrery/tools/editor/detail/panel.hpp>

namespace orrery::editor::detail {

/// A form for how many play, and over what link. It changes the preferences when it is accepted.
void ask_for_players(Desk& desk);

}  // namespace orrery::editor::detail
