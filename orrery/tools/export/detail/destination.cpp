#include <orrery/base/files/export_folder.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/tools/bundle/archive.hpp>
#include <orrery/tools/export/detail/destination.hpp>
#include <orrery/tools/export/detail/manifest.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

namespace orrery::detail {
namespace {

namespace fs = std::filesystem;

bool is_there(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

Result<> rename_path(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) {
    return fail("write_failed", "cannot move '{}' to '{}': {}", from, to, error.message())
        .hint("Export to a folder of its own, inside one that you may write in.");
  }
  return {};
}

/// The files that the export in a folder made. An empty folder, or none, has none.
Result<std::set<std::string>> exported_files(const std::string& folder) {
  std::set<std::string> files;
  if (!is_there(folder) || (is_folder(folder) && list_folder(folder).empty())) {
    return files;
  }
  const Result<Resource> manifest =
      read_file(format_text("{}/{}", folder, game_manifest)).and_then([](const std::string& text) {
        return parse_resource(text, manifest_kind, manifest_version);
      });
  if (!manifest) {
    return fail("folder_not_empty", "'{}' has something in it that no export made", folder)
        .hint("Name a new folder, an empty one, or that of an earlier export.");
  }
  files.emplace(game_manifest);
  for (const Value& file : manifest->body["files"].items()) {
    files.emplace(file["path"].as_string());
  }
  return files;
}

/// By a second link to it, so that it is in the old folder for as long as that is in place.
Result<> carry_over(const std::string& from, const std::string& to) {
  ORRERY_TRY(make_folder(parent_path(to)));
  std::error_code error;
  fs::create_hard_link(from, to, error);
  if (error) {
    fs::copy(from, to, fs::copy_options::copy_symlinks, error);
  }
  if (error) {
    return fail("write_failed", "cannot keep '{}': {}", from, error.message())
        .hint("Move it out of the export's folder, and export again.");
  }
  return {};
}

}  // namespace

std::vector<std::string> all_files_in(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator it(folder, error), end; !error && it != end;
       it.increment(error)) {
    if (std::error_code ignored; !fs::is_directory(it->symlink_status(ignored))) {
      paths.push_back(it->path().lexically_relative(folder).string());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

Result<Destination> Destination::claim(const std::string& out, const std::string& project,
                                       bool archived) {
  std::string folder = absolute_path(out);
  folder.erase(folder.find_last_not_of('/') + 1);
  if (out.empty() || (project + '/').starts_with(folder + '/')) {
    return fail("invalid_path", "'{}' holds the project itself", out)
        .hint("Export to a folder of its own.");
  }
  ORRERY_TRY(exported_files(folder));
  if (const std::string archive = folder + ".tar.gz";
      archived && is_there(archive) && !is_own_archive(archive)) {
    return fail("file_exists", "'{}' would be replaced, and no export made it", archive)
        .hint("Move it away, or export to another folder.");
  }
  const std::string work = format_text("{}/.{}.exporting", parent_path(folder), file_name(folder));
  ORRERY_TRY(make_folder(work));
  ORRERY_TRY_ASSIGN(File lock, File::open(work, File::Mode::folder));
  if (!lock.try_lock()) {
    return fail("read_only", "another export to '{}' is under way", out)
        .hint("Wait for it to end.");
  }
  // One that was killed between its two renames has left the old export here.
  if (is_there(work + "/old") && !is_there(folder)) {
    ORRERY_TRY(rename_path(work + "/old", folder));
  }
  for (const std::string& name : list_folder(work)) {
    std::error_code ignored;
    fs::remove_all(format_text("{}/{}", work, name), ignored);
  }
  Destination made(folder, work, std::move(lock));
  for (const std::string& part :
       {made.staged_folder(), parent_path(made.staged_archive()), made.scratch()}) {
    ORRERY_TRY(make_folder(part));
  }
  return made;
}

Destination::Destination(Destination&& other) noexcept
    : out_(std::move(other.out_)),
      work_(std::exchange(other.work_, {})),
      lock_(std::move(other.lock_)) {}

Destination::~Destination() {
  if (std::error_code ignored; !work_.empty() && (is_there(out_) || !is_there(work_ + "/old"))) {
    fs::remove_all(work_, ignored);
  }
}

std::string Destination::staged_archive() const {
  return format_text("{}/archive/{}", work_, file_name(archive()));
}

Result<std::vector<std::string>> Destination::commit() {
  ORRERY_TRY_ASSIGN(const std::set<std::string> ours, exported_files(out_));
  std::vector<std::string> kept;
  for (const std::string& path : all_files_in(out_)) {
    const std::string target = format_text("{}/{}", staged_folder(), path);
    // A hook's signature of the manifest is the one thing that an export makes and cannot list.
    if (ours.contains(path) || path.starts_with(game_manifest)) {
      continue;
    }
    if (is_there(target)) {
      return fail("file_exists", "'{}/{}' would be replaced, and no export made it", out_, path)
          .hint("Move it away, and export again.");
    }
    ORRERY_TRY(carry_over(format_text("{}/{}", out_, path), target));
    kept.push_back(path);
  }
  const bool replaces = is_there(out_);
  ORRERY_TRY(replaces ? rename_path(out_, work_ + "/old") : Result<>());
  if (const Result<> moved = rename_path(staged_folder(), out_); !moved) {
    ORRERY_TRY(replaces ? rename_path(work_ + "/old", out_) : Result<>());
    return fail(moved.error());
  }
  const std::string archives = parent_path(staged_archive());
  for (const std::string& name : list_folder(archives)) {
    if (name.starts_with(file_name(archive()))) {
      ORRERY_TRY(rename_path(format_text("{}/{}", archives, name),
                             format_text("{}/{}", parent_path(out_), name)));
    }
  }
  return kept;
}

}  // namespace orrery::detail
