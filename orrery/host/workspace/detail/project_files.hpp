#pragma once

#include <orrery/base/files/folder.hpp>

#include <cstdint>

// A project's files as commands may reach them. Paths here are relative to the project.

namespace orrery::detail {

inline constexpr std::string_view input_map_file = "config/input.json";

enum class Use : std::uint8_t {
  read,
  write,
  rename,  ///< Like `write`, but if the last name is a link, it stands for the link itself.
};

/// The one spelling of a path. It refuses one that leaves the project or enters .orrery or .git,
/// and a change to the cache.
Result<std::string> permitted_path(const Folder& project, std::string_view spelling, Use use);

struct ListedFile {
  std::string path;
  std::uint64_t size = 0;
};

/// The files in and below a folder, sorted. It does not go into cache, temp, logs, .git or .orrery,
/// or through a link to a folder, and it leaves out links to what may not be read.
std::vector<ListedFile> list_files(const Folder& project, const std::string& folder);

/// Of a file, a folder or a link, even one that leads nowhere.
bool exists(const Folder& project, const std::string& path);

/// Makes missing folders, and replaces nothing.
Result<> move_file(const Folder& project, const std::string& from, const std::string& to);

/// A file that is deleted with the object, as are the folders that were made for it.
class TemporaryFile {
 public:
  TemporaryFile(const Folder& project, const std::string& path, std::string_view bytes);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  [[nodiscard]] const Result<>& written() const { return written_; }

 private:
  std::vector<std::string> made_;  ///< The file, and then each new folder above it.
  Result<> written_;
};

}  // namespace orrery::detail
