#include <orrery/base/platform/folder_events.hpp>

#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace orrery {
namespace {

std::optional<FolderEvent::Kind> kind_of(std::uint32_t mask) {
  using enum FolderEvent::Kind;
  if ((mask & IN_Q_OVERFLOW) != 0) {
    return overflow;
  }
  if ((mask & IN_CREATE) != 0) {
    return created;
  }
  if ((mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) != 0) {
    return written;
  }
  return (mask & (IN_DELETE | IN_MOVED_FROM)) != 0 ? std::optional(removed) : std::nullopt;
}

}  // namespace

FolderEvents::FolderEvents() : handle_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

FolderEvents::~FolderEvents() {
  if (handle_ >= 0) {
    ::close(handle_);
  }
}

std::optional<int> FolderEvents::watch(const std::string& folder) {
  constexpr std::uint32_t wanted = IN_CREATE | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_ONLYDIR |
                                   IN_DONT_FOLLOW | IN_EXCL_UNLINK;
  const int number = ::inotify_add_watch(handle_, folder.c_str(), wanted);
  return number >= 0 ? std::optional(number) : std::nullopt;
}

void FolderEvents::forget(int watch) {
  ::inotify_rm_watch(handle_, watch);
}

std::vector<FolderEvent> FolderEvents::take() {
  std::vector<FolderEvent> events;
  std::array<char, 16384> buffer;
  for (ssize_t size = 0; (size = ::read(handle_, buffer.data(), buffer.size())) > 0;) {
    for (const char* next = buffer.data(); next < buffer.data() + size;) {
      inotify_event event;
      std::memcpy(&event, next, sizeof event);
      const char* name = next + sizeof event;
      if (const auto kind = kind_of(event.mask)) {
        events.push_back({*kind, event.wd, std::string(name, ::strnlen(name, event.len)),
                          (event.mask & IN_ISDIR) != 0});
      }
      next = name + event.len;
    }
  }
  return events;
}

}  // namespace orrery
