#pragma once

#include <orrery/world/pose/repertoire.hpp>

namespace orrery::pose {

/// A clip of the model at `source`, or all of the .clip file there, for the repertoire's model.
/// With no `source` it is that model's own. With no `name`, it is the first.
Result<BoundClip> bind_clip(const Assets& assets, Repertoire& repertoire, std::string_view source,
                            std::string_view name);

/// Takes the travel of a joint over the ground out of its keys, and keeps it beside them.
void extract_travel(const Repertoire& repertoire, std::uint32_t joint, bool turns, BoundClip& clip);

}  // namespace orrery::pose
