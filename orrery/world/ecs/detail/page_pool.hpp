#pragma once

#include <cstddef>

namespace orrery::detail {

inline constexpr std::size_t page_alignment = 64;

void* allocate_page(std::size_t bytes);
void free_page(void* page, std::size_t bytes);

}  // namespace orrery::detail
