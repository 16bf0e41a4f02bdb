#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/platform/file.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>

namespace orrery {
namespace {

constexpr std::intptr_t closed = -1;

Failure system_failure(const std::string& path, bool writing) {
  const std::string reason = std::generic_category().message(errno);
  if (writing) {
    return fail("write_failed", "cannot write this file: {}", reason)
        .hint("Check that the folder is writable and that the disk has room.")
        .in_file(path);
  }
  if (errno == ENOENT || errno == ENOTDIR) {
    return fail("missing_file", "there is no such file").hint("Check the path.").in_file(path);
  }
  return fail("read_failed", "cannot read this file: {}", reason)
      .hint("Check its permissions.")
      .in_file(path);
}

int flags_for(File::Mode mode) {
  // Without O_NONBLOCK, opening a named pipe would wait for its other end.
  switch (mode) {
    case File::Mode::read:
      return O_RDONLY | O_NONBLOCK;
    case File::Mode::append:
      return O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK;
    case File::Mode::folder:
      return O_RDONLY | O_DIRECTORY;
    default:
      return O_RDWR | O_CREAT | O_EXCL;
  }
}

}  // namespace

Result<File> File::open(std::string path, Mode mode) {
  const int descriptor =
      ::open(path.c_str(), flags_for(mode) | O_CLOEXEC, mode == Mode::secret ? 0600 : 0666);
  if (descriptor < 0) {
    return system_failure(path, mode != Mode::read);
  }
  File file(std::move(path), descriptor);
  struct stat status{};
  if (::fstat(descriptor, &status) != 0 || (mode != Mode::folder && !S_ISREG(status.st_mode))) {
    return fail("read_failed", "this is not a file")
        .hint("Name a file, not a folder or a device.")
        .in_file(file.path_);
  }
  if (mode == Mode::scratch) {
    ::unlink(file.path_.c_str());
  }
  return file;
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), handle_(std::exchange(other.handle_, closed)) {}

File& File::operator=(File other) noexcept {
  std::swap(path_, other.path_);
  std::swap(handle_, other.handle_);
  return *this;
}

File::~File() {
  if (handle_ != closed) {
    ::close(static_cast<int>(handle_));
  }
}

Result<std::uint64_t> File::size() const {
  struct stat status{};
  if (::fstat(static_cast<int>(handle_), &status) != 0) {
    return system_failure(path_, false);
  }
  return status.st_size;
}

Result<std::string> File::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t done = 0;
  while (done < count) {
    const ssize_t got = ::pread(static_cast<int>(handle_), &bytes[done], count - done,
                                static_cast<off_t>(offset + done));
    if (got > 0) {
      done += got;
    } else if (got == 0) {
      break;
    } else if (errno != EINTR) {
      return system_failure(path_, false);
    }
  }
  bytes.resize(done);
  return bytes;
}

Result<> File::write(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t put =
        ::pwrite(static_cast<int>(handle_), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (put >= 0) {
      bytes.remove_prefix(put);
      offset += put;
    } else if (errno != EINTR) {
      return system_failure(path_, true);
    }
  }
  return {};
}

Result<> File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t put = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
    if (put >= 0) {
      bytes.remove_prefix(put);
    } else if (errno != EINTR) {
      return system_failure(path_, true);
    }
  }
  return {};
}

Result<> File::flush() {
  if (::fsync(static_cast<int>(handle_)) != 0) {
    return system_failure(path_, true);
  }
  return {};
}

bool File::try_lock() {
  return ::flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::optional<FileStamp> stamp_file(const std::string& path) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  std::uint64_t signature = status.st_ino;
  for (const std::int64_t part : {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                  status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
    signature = hash_combine(signature, part);
  }
  const double age =
      std::chrono::duration<double>(now - std::chrono::seconds(status.st_ctim.tv_sec) -
                                    std::chrono::nanoseconds(status.st_ctim.tv_nsec))
          .count();
  // A time with no fraction is from a file system such as FAT, whose tick is two seconds.
  const bool coarse = status.st_mtim.tv_nsec == 0 || status.st_ctim.tv_nsec == 0;
  return FileStamp{static_cast<std::uint64_t>(status.st_size), signature, age,
                   hash_combine(status.st_dev, status.st_ino), age > (coarse ? 2.1 : 0.05)};
}

bool is_secret_file(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         status.st_uid == ::geteuid() && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

std::uint64_t system_entropy() {
  std::uint64_t bits = 0;
  const int status = ::getentropy(&bits, sizeof bits);
  ORRERY_ASSERT(status == 0, "the system has entropy");
  return bits;
}

}  // namespace orrery
