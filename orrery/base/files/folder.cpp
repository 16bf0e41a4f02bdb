#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery {
namespace {

namespace fs = std::filesystem;

template <class T>
Result<T> naming(std::string_view relative, Result<T> result) {
  if (!result) {
    result.error().file = relative;
  }
  return result;
}

}  // namespace

Folder::Folder(const std::string& path) : path_(absolute_path(path)) {}

Result<std::string> Folder::resolve(std::string_view relative) const {
  if (relative.empty() || relative.contains('\0')) {
    return fail("invalid_path", "the path is empty, or has a null character")
        .hint("Give a path such as 'scenes/main.scene'.");
  }
  std::string absolute = absolute_path((fs::path(path_) / relative).string());
  const fs::path inside = fs::path(absolute).lexically_relative(path_);
  if (inside.empty() || *inside.begin() == "..") {
    return fail("outside_project", "'{}' is outside {}", relative, path_)
        .hint("Keep the file inside that folder, and give its path from there.");
  }
  return absolute;
}

Result<std::string> Folder::locate(std::string_view relative) const {
  ORRERY_TRY_ASSIGN(std::string absolute, resolve(relative));
  fs::path found;
  for (const fs::path& part : fs::path(absolute).lexically_relative(path_)) {
    const std::vector<std::string> names = list_folder((path_ / found).string());
    if (!std::ranges::binary_search(names, part.string())) {
      std::vector<std::string> paths;
      paths.reserve(names.size());
      for (const std::string& name : names) {
        paths.push_back((found / name).generic_string());
      }
      const std::string hint = suggest((found / part).generic_string(),
                                       std::vector<std::string_view>(paths.begin(), paths.end()));
      return fail("missing_file", "there is no file '{}'", relative)
          .hint(hint.starts_with("Did")
                    ? hint
                    : format_text("Put the file there; the path starts at {}.", path_));
    }
    found /= part;
  }
  return absolute;
}

Result<std::string> Folder::read(std::string_view relative) const {
  ORRERY_TRY_ASSIGN(const std::string absolute, locate(relative));
  return naming(relative, read_file(absolute));
}

Result<> Folder::write(std::string_view relative, std::string_view bytes) const {
  ORRERY_TRY_ASSIGN(const std::string absolute, resolve(relative));
  return naming(relative, write_file(absolute, bytes));
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace orrery
