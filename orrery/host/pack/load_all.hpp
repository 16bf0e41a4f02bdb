#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

namespace orrery {

class Session;

/// Loads each file of these packs, which the session has mounted, as the game would. It runs no
/// tick. Gives {"files"}, or the first fault.
Result<Value> load_all_of(const Session& session, std::span<const std::string> packs);

}  // namespace orrery
