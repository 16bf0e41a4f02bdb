#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace orrery {

/// An open file. Its errors name the path and the system's reason.
class File {
 public:
  enum class Mode {
    read,     ///< An existing regular file.
    create,   ///< A new file, for reading and writing. It fails if the path is taken.
    secret,   ///< Like `create`, but only this user can read or write it.
    scratch,  ///< Like `create`, but the file loses its name at once, so not even a crash leaves
              ///< it.
    append,   ///< A file that is made if it is missing, for `append`. A link is not followed.
    folder,   ///< An existing folder, for `flush` and `try_lock`.
  };

  static Result<File> open(std::string path, Mode mode);

  File(File&& other) noexcept;
  File& operator=(File other) noexcept;
  ~File();

  [[nodiscard]] Result<std::uint64_t> size() const;
  /// Fewer bytes than `count` only at the end of the file.
  [[nodiscard]] Result<std::string> read(std::uint64_t offset, std::size_t count) const;
  Result<> write(std::uint64_t offset, std::string_view bytes);
  /// Adds to the end in one piece, even if other processes are doing the same.
  Result<> append(std::string_view bytes);
  /// Returns once the contents are on the disk.
  Result<> flush();

  /// An advisory lock, which ends with this object or with the process, however that ends. False
  /// only if another File has it: where the file system has no locks, everybody gets it.
  [[nodiscard]] bool try_lock();

 private:
  File(std::string path, std::intptr_t handle) : path_(std::move(path)), handle_(handle) {}

  std::string path_;
  std::intptr_t handle_;
};

/// What can be known of a file without reading it.
struct FileStamp {
  std::uint64_t size = 0;
  /// Differs after a write or a replacement, unless that came within one tick of the disk's clock.
  std::uint64_t signature = 0;
  double age = 0;              ///< Seconds since it last changed.
  std::uint64_t identity = 0;  ///< Differs for a file that has taken another's name.
  bool settled = false;  ///< Whether that tick is over, so that any write will change `signature`.
};

/// Nothing unless it is a regular file, or a link to one.
std::optional<FileStamp> stamp_file(const std::string& path);

/// Whether it is a file of this user's that nobody else can read or write.
bool is_secret_file(const std::string& path);

/// Sixty-four bits from the system's entropy, for tokens, ids and temporary names. Never for play.
std::uint64_t system_entropy();

}  // namespace orrery
