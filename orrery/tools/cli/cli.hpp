#pragma once

namespace orrery {

/// The `orrery` program. Returns 0 for success, 1 for a failure that the output explains, and 2 for
/// wrong usage.
int run_cli(int count, const char* const* arguments);

}  // namespace orrery
