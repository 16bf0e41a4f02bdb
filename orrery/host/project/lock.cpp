#include <orrery/host/project/detail/write_lock.hpp>
#include <orrery/host/project/lock.hpp>

namespace orrery {

std::optional<Error> lock_holder(const Folder& project) {
  return detail::WriteLock(project, Locking::passing, std::nullopt).refusal();
}

}  // namespace orrery
