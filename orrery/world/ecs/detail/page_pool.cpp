#include <orrery/world/ecs/detail/page_pool.hpp>

#include <new>

namespace orrery::detail {

void* allocate_page(std::size_t bytes) {
  return ::operator new(bytes, std::align_val_t{page_alignment});
}

void free_page(void* page, std::size_t bytes) {
  ::operator delete(page, bytes, std::align_val_t{page_alignment});
}

}  // namespace orrery::detail
