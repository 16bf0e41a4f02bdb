#include <orrery/base/files/backups.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/project/detail/settings_files.hpp>
#include <orrery/host/project/detail/write_lock.hpp>
#include <orrery/host/project/project.hpp>

#include <filesystem>

namespace orrery {
namespace {

using detail::OnDamage;

Result<Project> open_with(const std::string& path, Locking locking, OnDamage on_damage) {
  const Folder plain(path);
  if (!is_file(format_text("{}/{}", plain.path(), project_file)) &&
      !is_file(plain.path() + "/scenes/main.scene")) {
    return fail("missing_project", "'{}' is not a project: {}", path,
                is_folder(path) ? "it has no project.engine" : "there is no such folder")
        .hint("Give the folder of a project, or make one with 'orrery new DIR'.");
  }
  const Result<detail::Settings> settings = detail::read_settings(plain, on_damage);
  if (!settings) {
    return fail(mention_backup(plain, settings.error()));
  }
  const auto lock = std::make_shared<detail::WriteLock>(plain, locking, settings->newer);
  if (locking != Locking::never && !settings->newer) {
    remove_leftovers(plain.path());
  }
  const detail::ProjectFile& file = settings->project;
  return Project{.folder = Folder(path, file.mounts,
                                  [lock](Content content) { return lock->permit(content); }),
                 .id = file.id,
                 .name = file.name,
                 .start_scene = file.start_scene,
                 .tests_folder = file.tests_folder,
                 .tick_rate = settings->simulation.tick_rate,
                 .warnings = settings->warnings,
                 .newer = settings->newer.has_value(),
                 .lock = lock};
}

}  // namespace

std::optional<Error> Project::read_only() const {
  return shipped() ? shipped_refusal() : lock->refusal();
}

std::string Project::cache_folder() const {
  return uses_cache && !newer && !shipped() ? folder.path() + "/cache" : "";
}

std::string Project::temp_folder() const {
  std::error_code ignored;
  return newer ? std::filesystem::temp_directory_path(ignored).string() : folder.path() + "/temp";
}

std::string Project::logs_folder() const {
  // Rotating deletes files, so it must not be led anywhere by a link.
  return !newer && folder.spell("logs/crashes") == "logs/crashes" ? folder.path() + "/logs" : "";
}

std::string players_file(const Folder& folder, std::string_view name) {
  return format_text("{}{}", folder.mounts().packed != nullptr ? "" : ".orrery/local/", name);
}

Error shipped_refusal() {
  return {"read_only", "an exported game's content cannot be changed",
          "Change the project, and export it again."};
}

Result<Project> open_project(const std::string& path, Locking locking) {
  return open_with(path, locking, OnDamage::fail);
}

Result<Project> open_damaged_project(const std::string& path, Locking locking) {
  return open_with(path, locking, OnDamage::warn);
}

}  // namespace orrery
