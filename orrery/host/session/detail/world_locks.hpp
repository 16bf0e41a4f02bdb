#pragma once

#include <orrery/host/session/session.hpp>

#include <condition_variable>
#include <list>
#include <mutex>

namespace orrery::detail {

/// Who has which world, and who is next. A claim gets all of its worlds at once, when no earlier
/// claim has or wants any of them. So none can deadlock, and a busy caller starves nobody.
class WorldLocks {
 public:
  using Claim = std::list<std::vector<std::string>>::iterator;

  Result<Claim> acquire(std::span<const std::string_view> names, std::chrono::milliseconds patience,
                        const Caller& caller);
  void release(Claim claim);

 private:
  /// Null if the claim is first for each of its worlds.
  const std::string* blocked_on(Claim claim);

  std::mutex mutex_;
  std::condition_variable released_;
  std::list<std::vector<std::string>> claims_;
};

}  // namespace orrery::detail
