#include <orrery/base/core/hash.hpp>
#include <orrery/base/platform/stamp.hpp>

#include <sys/stat.h>

#include <chrono>

namespace orrery {
namespace {

using namespace std::chrono_literals;

std::chrono::nanoseconds since_epoch(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::optional<FileStamp> file_stamp(const std::string& path) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  FileStamp stamp{.identity = hash_combine(status.st_dev, status.st_ino),
                  .size = static_cast<std::uint64_t>(status.st_size)};
  stamp.hash = hash_combine(stamp.identity, stamp.size);
  for (const timespec& time : {status.st_mtim, status.st_ctim}) {
    stamp.hash = hash_combine(hash_combine(stamp.hash, time.tv_sec), time.tv_nsec);
  }
  // A time with no fraction is from a file system such as FAT, whose step is two seconds.
  const bool coarse = status.st_mtim.tv_nsec == 0 || status.st_ctim.tv_nsec == 0;
  stamp.settled = now - since_epoch(status.st_ctim) > (coarse ? 2100ms : 50ms);
  return stamp;
}

}  // namespace orrery
