#pragma once

#include <orrery/world/ecs/difference.hpp>

// A replay that is right up to one tick has the recorded world of the tick before. So what that one
// tick changed is all that a recording needs to say where the replay went wrong, and with which
// values.

namespace orrery::detail {

/// The components and resources that differ from `before`, with their new values.
std::string encode_changes(const Snapshot& before, const Snapshot& after);

/// The first way in which `after` is not what the recorded changes make of `before`. Nothing if
/// that is in what they leave out: derived components, and large resources.
std::optional<Difference> first_unrecorded_change(std::string_view recorded, const Snapshot& before,
                                                  const Snapshot& after);

}  // namespace orrery::detail
