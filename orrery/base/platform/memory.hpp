#pragma once

#include <cstddef>

namespace orrery {

/// The size of a huge page, and the unit in which these functions deal.
inline constexpr std::size_t slab_bytes = std::size_t{2} << 20;

/// Memory straight from the system, aligned to its own size. A huge one is faster to touch and to
/// walk, and all of it is resident from the first write.
void* map_slab(bool huge);
void unmap_slab(void* slab);

}  // namespace orrery
