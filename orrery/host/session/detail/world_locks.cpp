#include <orrery/host/session/detail/state.hpp>
#include <orrery/host/session/detail/world_locks.hpp>

namespace orrery::detail {

Result<WorldLocks::Claim> WorldLocks::acquire(std::span<const std::string_view> names,
                                              std::chrono::milliseconds patience,
                                              const Caller& caller) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds between_polls(50);
  const Clock::time_point deadline = Clock::now() + patience;
  std::unique_lock lock(mutex_);
  const Claim claim = claims_.emplace(claims_.end(), names.begin(), names.end());
  while (const std::string* name = blocked_on(claim)) {
    if (const bool cancelled = caller.cancelled(); cancelled || Clock::now() >= deadline) {
      Failure failure =
          cancelled ? cancellation()
                    : fail("world_busy", "world '{}' is still busy with another command", *name)
                          .hint("Ask again later, or end that command with sim.cancel.");
      claims_.erase(claim);
      released_.notify_all();
      return failure;
    }
    released_.wait_until(lock, std::min(deadline, Clock::now() + between_polls));
  }
  return claim;
}

void WorldLocks::release(Claim claim) {
  const std::scoped_lock lock(mutex_);
  claims_.erase(claim);
  released_.notify_all();
}

const std::string* WorldLocks::blocked_on(Claim claim) {
  for (auto earlier = claims_.begin(); earlier != claim; ++earlier) {
    if (const auto shared = std::ranges::find_first_of(*claim, *earlier); shared != claim->end()) {
      return &*shared;
    }
  }
  return nullptr;
}

}  // namespace orrery::detail
