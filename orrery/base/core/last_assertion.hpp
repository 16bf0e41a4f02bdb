#pragma once

namespace orrery {

/// The message of the assertion that is ending the process; otherwise empty. A signal handler may
/// call this.
const char* last_assertion();

}  // namespace orrery
