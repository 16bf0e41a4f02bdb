#pragma once

#include <orrery/base/files/folder.hpp>

#include <cstdint>

namespace orrery {

/// A game's folder, and what its project.engine says.
struct Project {
  Folder folder;
  std::string id;
  std::string name;
  std::string start_scene;
  std::uint32_t tick_rate;

  /// Both can be deleted at any time.
  [[nodiscard]] std::string cache_folder() const { return folder.path() + "/cache"; }
  [[nodiscard]] std::string temp_folder() const { return folder.path() + "/temp"; }
};

/// A folder that has scenes/main.scene needs no project.engine.
Result<Project> open_project(const std::string& path);

/// The project that `folder` would be, with `text` as its project.engine.
Result<Project> parse_project(const Folder& folder, std::string_view text);

/// Makes a project from one of the templates, in a folder that is empty or does not exist.
Result<Project> create_project(const std::string& path, std::string_view template_name);

}  // namespace orrery
