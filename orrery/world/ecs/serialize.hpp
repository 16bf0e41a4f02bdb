#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/world/ecs/world_view.hpp>

namespace orrery {

/// Writes all the state of a world through reflection: its values, and also its handles, its order
/// of iteration and what Changed will see. docs/formats.md has the layout.
void write_world(ByteWriter& writer, const Snapshot& snapshot);

/// Replaces the state of `world`, which is untouched if this fails.
Result<> read_world(ByteReader& reader, World& world);

}  // namespace orrery
