#include <orrery/sim/physics/detail/jolt.hpp>
#include <orrery/sim/physics/detail/scratch.hpp>

#include <Jolt/Core/TempAllocator.h>

namespace orrery::physics {

ScratchPool::Loan::Loan(ScratchPool& pool, std::size_t size) : pool_(pool) {
  {
    const std::scoped_lock lock(pool_.mutex_);
    if (!pool_.idle_.empty()) {
      block_ = std::move(pool_.idle_.back());
      pool_.idle_.pop_back();
    }
  }
  size = std::min(size, std::size_t{1} << 30);
  if (block_.size < size) {
    block_ = {
        std::make_shared<JPH::TempAllocatorImplWithMallocFallback>(static_cast<JPH::uint>(size)),
        size};
  }
}

ScratchPool::Loan::~Loan() {
  const std::scoped_lock lock(pool_.mutex_);
  pool_.idle_.push_back(std::move(block_));
}

}  // namespace orrery::physics
