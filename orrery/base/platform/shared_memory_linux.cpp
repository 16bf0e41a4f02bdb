#include <orrery/base/platform/shared_memory.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <system_error>
#include <utility>

namespace orrery {
namespace {

Failure no_shared_memory() {
  return fail("start_failed", "cannot share memory between processes: {}",
              std::generic_category().message(errno))
      .hint("Check that /proc is mounted, and that memory is not short.");
}

}  // namespace

Result<SharedMemory> SharedMemory::create(std::size_t size) {
  SharedMemory memory(::memfd_create("orrery", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  const auto file = static_cast<int>(memory.handle_);
  if (file < 0 || ::ftruncate(file, static_cast<off_t>(size)) != 0 ||
      ::fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
    return no_shared_memory();
  }
  return map(std::move(memory));
}

Result<SharedMemory> SharedMemory::open(const std::string& address) {
  SharedMemory memory(::open(address.c_str(), O_RDWR | O_CLOEXEC));
  if (memory.handle_ < 0) {
    return no_shared_memory();
  }
  return map(std::move(memory));
}

Result<SharedMemory> SharedMemory::map(SharedMemory memory) {
  const auto file = static_cast<int>(memory.handle_);
  const auto size = static_cast<std::size_t>(::lseek(file, 0, SEEK_END));
  void* first = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (first == MAP_FAILED) {
    return no_shared_memory();
  }
  memory.bytes_ = {static_cast<std::byte*>(first), size};
  return memory;
}

SharedMemory::SharedMemory(SharedMemory&& other) noexcept
    : handle_(std::exchange(other.handle_, -1)), bytes_(std::exchange(other.bytes_, {})) {}

SharedMemory& SharedMemory::operator=(SharedMemory other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

SharedMemory::~SharedMemory() {
  if (!bytes_.empty()) {
    ::munmap(bytes_.data(), bytes_.size());
  }
  if (handle_ >= 0) {
    ::close(static_cast<int>(handle_));
  }
}

std::string SharedMemory::address() const {
  return format_text("/proc/{}/fd/{}", ::getpid(), handle_);
}

}  // namespace orrery
