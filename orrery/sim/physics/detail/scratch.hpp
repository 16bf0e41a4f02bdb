#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

namespace JPH {  // NOLINT(readability-identifier-naming)
class TempAllocator;
}

namespace orrery::physics {

/// Jolt's working memory. A world borrows it for one step, so there is a block for each world that
/// is stepping, not for each that exists.
class ScratchPool {
  struct Block {
    std::shared_ptr<JPH::TempAllocator> allocator;
    std::size_t size = 0;
  };

 public:
  class Loan {
   public:
    /// Past `size` bytes it falls back on malloc.
    Loan(ScratchPool& pool, std::size_t size);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    [[nodiscard]] JPH::TempAllocator& allocator() const { return *block_.allocator; }

   private:
    ScratchPool& pool_;
    Block block_;
  };

 private:
  std::mutex mutex_;
  std::vector<Block> idle_;
};

}  // namespace orrery::physics
