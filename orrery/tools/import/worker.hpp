#pragma once

#include <orrery/base/core/result.hpp>

namespace orrery {

/// The life of orrery-asset-worker: answers its parent's requests until the parent hangs up.
Result<> serve_imports();

}  // namespace orrery
