#include <orrery/base/core/assert.hpp>
#include <orrery/base/platform/memory.hpp>

#include <sys/mman.h>

#include <cstdint>

namespace orrery {

void* map_slab(bool huge) {
  // Twice the size has an aligned slab somewhere in it, and the rest goes back.
  void* mapped =
      ::mmap(nullptr, 2 * slab_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ORRERY_ASSERT(mapped != MAP_FAILED, "there is memory left");
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % slab_bytes;
  std::byte* slab = static_cast<std::byte*>(mapped) + before;
  if (before > 0) {
    ::munmap(mapped, before);
  }
  ::munmap(slab + slab_bytes, slab_bytes - before);
  ::madvise(slab, slab_bytes, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
  return slab;
}

void unmap_slab(void* slab) {
  ::munmap(slab, slab_bytes);
}

}  // namespace orrery
