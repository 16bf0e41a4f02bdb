#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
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
  };

  static Result<File> open(std::string path, Mode mode);

  File(File&& other) noexcept;
  File& operator=(File other) noexcept;
  ~File();

  [[nodiscard]] Result<std::uint64_t> size() const;
  /// Fewer bytes than `count` only at the end of the file.
  [[nodiscard]] Result<std::string> read(std::uint64_t offset, std::size_t count) const;
  Result<> write(std::uint64_t offset, std::string_view bytes);
  /// Returns once the contents are on the disk.
  Result<> flush();

 private:
  File(std::string path, std::intptr_t handle) : path_(std::move(path)), handle_(handle) {}

  std::string path_;
  std::intptr_t handle_;
};

/// Whether it is a file of this user's that nobody else can read or write.
bool is_secret_file(const std::string& path);

/// Sixty-four bits from the system's entropy, for tokens, ids and temporary names. Never for play.
std::uint64_t system_entropy();

}  // namespace orrery
