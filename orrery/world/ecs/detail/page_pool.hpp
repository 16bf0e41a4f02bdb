#pragma once

#include <cstddef>

// The allocator for pages. Like malloc it serves the whole process, and holds no world's state.
//
// Full pages come from 2 MB slabs with one size in each. The pages of a column then lie in a row,
// as the processor's prefetcher likes them, and copying a page on write seldom meets a page fault.

namespace orrery::detail {

inline constexpr std::size_t page_alignment = 64;

void* allocate_page(std::size_t bytes);
void free_page(void* page, std::size_t bytes);

/// Up to 64 MB of empty slabs are kept for reuse. This gives them back to the system.
void trim_page_pool();

}  // namespace orrery::detail
