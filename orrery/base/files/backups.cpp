#include <orrery/base/files/backups.hpp>
#include <orrery/base/files/files.hpp>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>

namespace orrery {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view backups_folder = ".orrery/local/backups";

std::uint64_t microseconds_now() {
  using namespace std::chrono;
  return duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
}

void remove_backup(const Folder& folder, const Backup& backup) {
  // Removing a folder fails unless it is empty, which ends the climb.
  std::error_code error;
  std::string path = backup.copy;
  while (path != backups_folder && fs::remove(fs::path(folder.path()) / path, error)) {
    path = parent_path(path);
  }
}

void prune(const Folder& folder) {
  std::map<std::string, std::size_t> counts;
  std::size_t kept = 0;
  std::uint64_t bytes = 0;
  for (const Backup& backup : list_backups(folder)) {
    const bool recent = ++counts[backup.path] <= most_backups_of_a_file;
    kept += recent ? 1 : 0;
    bytes += recent ? backup.size : 0;
    if (!recent || kept > most_backups || bytes > most_backup_bytes) {
      remove_backup(folder, backup);
    }
  }
}

}  // namespace

std::vector<Backup> list_backups(const Folder& folder, std::string_view path) {
  std::vector<Backup> backups;
  // Through a link, pruning could take the user's own files for backups.
  const std::string start = format_text("{}{}{}", backups_folder, path.empty() ? "" : "/", path);
  if (folder.spell(start) != start) {
    return backups;
  }
  std::error_code error;
  for (fs::recursive_directory_iterator entry(fs::path(folder.path()) / start, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    std::string copy = entry->path().lexically_relative(folder.path()).generic_string();
    const std::string owner = parent_path(copy.substr(backups_folder.size() + 1));
    const std::optional<std::uint64_t> time = parse_unsigned(file_name(copy));
    std::error_code unreadable;
    const std::uint64_t size = time ? entry->file_size(unreadable) : 0;
    if (time && !unreadable && (path.empty() || owner == path)) {
      backups.push_back({owner, std::move(copy), *time, size});
    }
  }
  std::ranges::sort(backups, std::greater(), &Backup::time);
  return backups;
}

Result<> keep_backup(const Folder& folder, std::string_view path, std::string_view bytes) {
  const std::vector<Backup> earlier = list_backups(folder, path);
  if (is_engine_path(path) || bytes.size() > most_backup_bytes ||
      (!earlier.empty() && folder.read(earlier[0].copy) == bytes)) {
    return {};
  }
  // The order must hold even if the clock has been set back.
  const std::uint64_t time =
      std::max(microseconds_now(), earlier.empty() ? 0 : earlier[0].time + 1);
  ORRERY_TRY_ASSIGN(const std::string copy,
                    folder.resolve(format_text("{}/{}/{}", backups_folder, path, time)));
  ORRERY_TRY(write_secret_file(copy, bytes));
  prune(folder);
  return {};
}

Error mention_backup(const Folder& folder, Error error) {
  if (error.code == "invalid_json" && !error.file.empty() &&
      !list_backups(folder, error.file).empty()) {
    error.hint += format_text(
        " There is a backup from before its last save: file.restore, or 'orrery restore DIR {}', "
        "brings it back.",
        error.file);
  }
  return error;
}

}  // namespace orrery
