#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

namespace orrery::detail {

/// Memory for one virtual machine. Each sum of two vectors makes a small block that soon dies, so
/// those are kept in lists by size, and only the rest go to malloc.
class BlockPool {
 public:
  /// As realloc, but it is told the old size. A size of 0 frees the block.
  void* resize(void* block, std::size_t old_size, std::size_t size) {
    if (!is_small(old_size) && !is_small(size) && size > 0) {
      return std::realloc(block, size);
    }
    void* made = size == 0 ? nullptr : is_small(size) ? take(size) : std::malloc(size);
    if (made == nullptr && size > 0) {
      return nullptr;
    }
    if (block != nullptr && made != nullptr) {
      std::memcpy(made, block, std::min(old_size, size));
    }
    is_small(old_size) ? give(block, old_size) : std::free(block);
    return made;
  }

 private:
  static constexpr std::size_t step = 16;
  static constexpr std::size_t slab_size = std::size_t{1} << 16;
#if __has_feature(address_sanitizer)
  static constexpr std::size_t largest = 0;
#else
  static constexpr std::size_t largest = 128;
#endif

  struct Free {
    Free* next;
  };

  static bool is_small(std::size_t size) { return size > 0 && size <= largest; }

  void* take(std::size_t size) {
    const std::size_t steps = (size + step - 1) / step;
    if (Free* block = free_[steps]) {
      free_[steps] = block->next;
      return block;
    }
    if (slabs_.empty() || used_ + steps * step > slab_size) {
      slabs_.push_back(std::make_unique_for_overwrite<std::byte[]>(slab_size));
      used_ = 0;
    }
    used_ += steps * step;
    return slabs_.back().get() + used_ - steps * step;
  }

  void give(void* block, std::size_t size) {
    Free*& first = free_[(size + step - 1) / step];
    first = new (block) Free{first};
  }

  std::array<Free*, largest / step + 2> free_{};
  std::vector<std::unique_ptr<std::byte[]>> slabs_;
  std::size_t used_ = 0;
};

}  // namespace orrery::detail
