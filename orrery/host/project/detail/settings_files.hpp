#pragma once

#include <orrery/base/json/migration.hpp>
#include <orrery/host/project/settings.hpp>

// Reading each settings file. A member that is not known gives a warning, and stays in the body. Of
// a newer file, whatever can be understood is used.

namespace orrery::detail {

inline constexpr std::uint32_t default_tick_rate = 60;

const ResourceFormat& project_format();
inline constexpr ResourceFormat simulation_format{"simulation"};
inline constexpr ResourceFormat lock_format{"lock"};
inline constexpr ResourceFormat package_format{"package"};

/// Null unless it is a settings file.
const ResourceFormat* format_of(std::string_view path);

/// With no "id" if it has none.
std::string to_text(const Resource& resource, const ResourceFormat& format);

struct SettingsFile : MigratedResource {
  std::vector<Error> warnings;
  std::optional<Error> newer;  ///< What shows that a later engine wrote it.
};

struct ProjectFile : SettingsFile {
  std::string name;
  std::string start_scene;
  std::string tests_folder;
  Mounts mounts;
  std::vector<Error> missing_packages;
};

struct SimulationFile : SettingsFile {
  std::uint32_t tick_rate = 0;
};

Result<ProjectFile> parse_project_file(const Folder& folder, std::string_view text);
Result<SimulationFile> parse_simulation_file(std::string_view text, const Value& moved_in = {});
Result<SettingsFile> parse_lock_file(std::string_view text);
Result<SettingsFile> parse_package_file(std::string_view text);

/// The body of engine.lock as this engine would write it, with the rest of `old`.
Value current_lock(Value old = Value::object());

struct Settings {
  ProjectFile project;
  SimulationFile simulation;
  std::vector<Error> warnings;  ///< Of all the files.
  std::optional<Error> newer;
};

enum class OnDamage : std::uint8_t { fail, warn };

/// A file that is not there counts as empty.
Result<Settings> read_settings(const Folder& folder, OnDamage on_damage);

}  // namespace orrery::detail
