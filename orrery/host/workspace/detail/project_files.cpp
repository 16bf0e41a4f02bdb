#include <orrery/base/files/export_folder.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/world/assets/assets.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery::detail {
namespace {

namespace fs = std::filesystem;

std::string join(std::string_view folder, std::string_view name) {
  return folder == "." ? std::string(name) : format_text("{}/{}", folder, name);
}

/// If its last name is a link, it is not followed. Empty if the path leads nowhere.
std::string absolute_of(const Folder& project, const std::string& path) {
  const Result<std::string> folder = project.resolve(parent_path(path));
  return folder ? join(*folder, file_name(path)) : "";
}

/// In any letter case, since some file systems take one for another.
bool is_private(std::string_view name) {
  const std::string folded = file_extension(name);
  return folded.size() == name.size() && (folded == ".git" || folded == ".orrery");
}

Result<> check_access(const std::string& path, std::string_view spelling, Use use) {
  for (const fs::path& name : fs::path(path)) {
    if (is_private(name.string())) {
      return fail("protected_path", "'{}' is in {}, which commands do not reach", spelling,
                  name.string())
          .hint("Keep the game's files in other folders.");
    }
  }
  if (use != Use::read && (path == "." || path == "cache" || path.starts_with("cache/"))) {
    return fail("protected_path", "'{}' is {}, which commands do not change", spelling,
                path == "." ? "the project itself" : "the engine's cache")
        .hint("Name one of the game's own files.");
  }
  return {};
}

void add_files(const Folder& project, const std::string& folder, std::vector<ListedFile>& files) {
  const std::string real_folder = project.resolve(folder).value_or("");
  for (const std::string& name : list_folder(real_folder)) {
    const std::string path = join(folder, name);
    const std::string absolute = join(real_folder, name);
    // A file that is being written starts as ".orrery-" and a random name.
    if (is_private(name) || name.starts_with(".orrery-") ||
        (folder == "." && is_engine_path(name))) {
      continue;
    }
    std::error_code error;
    const bool link = fs::is_symlink(absolute, error);
    if (!link && is_folder(absolute) && !is_export_folder(absolute)) {
      add_files(project, path, files);
    } else if (is_file(absolute) && (!link || permitted_path(project, path, Use::read))) {
      const std::uintmax_t size = fs::file_size(absolute, error);
      files.push_back({path, error ? 0 : size});
    }
  }
}

}  // namespace

Result<std::string> permitted_path(const Folder& project, std::string_view spelling, Use use) {
  const std::string_view name = file_name(spelling);
  const bool keeps_name =
      use == Use::rename && !name.empty() && name != "." && name != ".." && !name.contains('\0');
  Result<std::string> path = asset_path(project, keeps_name ? parent_path(spelling) : spelling);
  if (!path) {
    return fail(project.resolve(spelling).error_or(path.error()));
  }
  if (keeps_name) {
    *path = join(*path, name);
  }
  ORRERY_TRY(check_access(*path, spelling, use));
  return path;
}

std::vector<ListedFile> list_files(const Folder& project, const std::string& folder) {
  std::vector<ListedFile> files;
  add_files(project, folder, files);
  std::ranges::sort(files, {}, &ListedFile::path);
  return files;
}

bool exists(const Folder& project, const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(absolute_of(project, path), ignored));
}

Result<> move_file(const Folder& project, const std::string& from, const std::string& to) {
  for (const std::string& path : {from, to}) {
    if (Result<> allowed = project.check_writable(parent_path(path)); !allowed) {
      allowed.error().file = path;
      return allowed;
    }
  }
  if (exists(project, to)) {
    return fail("file_exists", "there is already something at '{}'", to)
        .hint("Choose another name, or file.delete that first.");
  }
  if (to.starts_with(from + '/')) {
    return fail("invalid_path", "'{}' cannot be moved into itself", from)
        .hint("Name a place outside it.");
  }
  const std::string target = join(project.path(), to);
  ORRERY_TRY(make_folder(parent_path(target)));
  std::error_code error;
  fs::rename(join(project.path(), from), target, error);
  if (error) {
    return fail("write_failed", "cannot move this to '{}': {}", to, error.message())
        .hint("Check the permissions of both folders.")
        .in_file(from);
  }
  return {};
}

TemporaryFile::TemporaryFile(const Folder& project, const std::string& path,
                             std::string_view bytes) {
  written_ = project.check_writable(path, Content::output);
  if (!written_) {
    return;
  }
  for (std::string part = path; part != "." && !exists(project, part); part = parent_path(part)) {
    made_.push_back(join(project.path(), part));
  }
  written_ = project.write(path, bytes, Content::output);
}

TemporaryFile::~TemporaryFile() {
  for (const std::string& path : made_) {
    // A folder that something else has been put in stays.
    std::error_code ignored;
    fs::remove(path, ignored);
  }
}

}  // namespace orrery::detail
