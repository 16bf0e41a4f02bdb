#pragma once

#include <orrery/host/toolkit/toolkit.hpp>

namespace orrery::detail {

/// Every session has them, so that they are documented and found. Without a link they fail.
Module editor_commands(EditorLink link);

}  // namespace orrery::detail
