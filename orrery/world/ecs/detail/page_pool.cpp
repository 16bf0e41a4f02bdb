#include <orrery/base/platform/memory.hpp>
#include <orrery/world/ecs/detail/page_pool.hpp>

#include <cstdint>
#include <map>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

namespace orrery::detail {
namespace {

constexpr std::size_t most_spare_slabs = 32;
/// The first slabs of each size become resident only as they are used, so small worlds stay small.
constexpr std::size_t slabs_before_huge = 2;

bool is_pooled([[maybe_unused]] std::size_t bytes) {
#if __has_feature(address_sanitizer)
  return false;
#else
  return bytes > 4096 && bytes <= slab_bytes / 8;
#endif
}

/// At the start of its own memory.
struct alignas(page_alignment) Slab {
  std::size_t carved = sizeof(Slab);
  std::size_t in_use = 0;
  void* first_free = nullptr;  ///< Each free page starts with a pointer to the next.

  [[nodiscard]] bool is_full(std::size_t bytes) const {
    return first_free == nullptr && carved + bytes > slab_bytes;
  }
};

class Pool {
 public:
  /// Never destroyed, since a world may outlive the statics.
  static Pool& instance() {
    static Pool& pool = *new Pool;
    return pool;
  }

  void* allocate(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    SizeClass& sized = classes_[bytes];
    if (sized.open.empty()) {
      sized.open.push_back(new (take_slab(sized.slabs++ >= slabs_before_huge)) Slab);
    }
    Slab& slab = *sized.open.back();
    void* page = slab.first_free;
    if (page != nullptr) {
      slab.first_free = *static_cast<void**>(page);
    } else {
      page = reinterpret_cast<std::byte*>(&slab) + std::exchange(slab.carved, slab.carved + bytes);
    }
    ++slab.in_use;
    if (slab.is_full(bytes)) {
      sized.open.pop_back();
    }
    return page;
  }

  void free(void* page, std::size_t bytes) {
    Slab& slab = *reinterpret_cast<Slab*>(static_cast<std::byte*>(page) -
                                          reinterpret_cast<std::uintptr_t>(page) % slab_bytes);
    const std::scoped_lock lock(mutex_);
    SizeClass& sized = classes_[bytes];
    if (slab.is_full(bytes)) {
      sized.open.push_back(&slab);
    }
    *static_cast<void**>(page) = std::exchange(slab.first_free, page);
    if (--slab.in_use == 0) {
      std::erase(sized.open, &slab);
      --sized.slabs;
      spare_.push_back(&slab);
      keep_at_most(most_spare_slabs);
    }
  }

  void trim() {
    const std::scoped_lock lock(mutex_);
    keep_at_most(0);
  }

 private:
  struct SizeClass {
    std::vector<Slab*> open;  ///< Those with room.
    std::size_t slabs = 0;
  };

  void* take_slab(bool huge) {
    if (spare_.empty()) {
      return map_slab(huge);
    }
    void* slab = spare_.back();
    spare_.pop_back();
    return slab;
  }

  void keep_at_most(std::size_t count) {
    for (; spare_.size() > count; spare_.pop_back()) {
      unmap_slab(spare_.back());
    }
  }

  std::mutex mutex_;
  std::map<std::size_t, SizeClass> classes_;
  std::vector<void*> spare_;
};

}  // namespace

void* allocate_page(std::size_t bytes) {
  return is_pooled(bytes) ? Pool::instance().allocate(bytes + -bytes % page_alignment)
                          : ::operator new(bytes, std::align_val_t{page_alignment});
}

void free_page(void* page, std::size_t bytes) {
  if (is_pooled(bytes)) {
    Pool::instance().free(page, bytes + -bytes % page_alignment);
  } else {
    ::operator delete(page, std::align_val_t{page_alignment});
  }
}

void trim_page_pool() {
  Pool::instance().trim();
}

}  // namespace orrery::detail
