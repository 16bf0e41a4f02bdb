#pragma once

#include <span>

namespace orrery {

class WorldView;
struct Type;

/// For a loop over many small worlds, whose ticks are mostly waits for memory. Each level asks for
/// what the one before points to, so give the next world 3, the one after it 2, and so on to 0. It
/// changes nothing, and no other thread may be changing that world. `resources` are those worth
/// asking for.
void prefetch(const WorldView& world, int level, std::span<const Type* const> resources);

}  // namespace orrery
