#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/host/project/project.hpp>

// A project's settings as they are on disk now, which an open Project does not follow.

namespace orrery {

inline constexpr std::string_view project_file = "project.engine";
inline constexpr std::string_view lock_file = "engine.lock";
inline constexpr std::string_view simulation_file = "config/simulation.json";
/// Marks a folder that project.engine may name as a package.
inline constexpr std::string_view package_file = "package.engine";

/// {"id", "version", "name", "template", "start_scene", "tick_rate", "metadata", "folders",
/// "packages"}, with the defaults filled in.
Result<Value> get_settings(const Folder& folder);

/// Merges `changes` into the files that hold them, member by member; null removes one. It checks
/// everything before it writes anything, and returns the files that it wrote.
Result<std::vector<std::string>> set_settings(const Folder& folder, const Value& changes);

struct SettingsFaults {
  std::optional<Error> error;  ///< The first.
  std::vector<Error> missing;  ///< Files and packages that it names, and that are not there.
  std::vector<Error> warnings;
};

/// "project", "lock", "simulation" or "package" for one of the files above, and otherwise empty.
std::string_view settings_kind(std::string_view path);

/// What is wrong with `text` as the file `path`, which has a settings_kind.
SettingsFaults check_settings(const Folder& folder, std::string_view path, std::string_view text);

}  // namespace orrery
