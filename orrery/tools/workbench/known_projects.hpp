#pragma once

#include <orrery/base/core/result.hpp>

#include <vector>

// The launcher's catalogue. It is the user's, and only names folders.

namespace orrery::editor {

/// In a project: what its viewport showed when it was last saved or closed.
inline constexpr std::string_view thumbnail_path = ".orrery/local/thumbnail.png";

struct KnownProject {
  std::string path;
  std::string opened;  ///< As utc_text has it; empty if it never was.
  // From the project's own files, as they are now.
  std::string name;
  std::string engine;  ///< The version that last wrote them.
  bool trusted = false;
  bool newer = false;
  bool in_use = false;
  std::optional<Error> fault;  ///< Why it does not open.
};

/// The last to be opened comes first.
Result<std::vector<KnownProject>> known_projects();
/// Adds a project that is not there yet.
Result<> remember_project(const std::string& path, bool opened_now);
/// The folder stays as it is.
Result<> forget_project(const std::string& path);

}  // namespace orrery::editor
