#pragma once

#include <orrery/host/session/session.hpp>

namespace orrery {

struct ExportRequest {
  std::string out;      ///< The folder to make. The archive goes beside it.
  std::string target;   ///< If empty, the first in the project's settings.
  std::string profile;  ///< Likewise.
};

/// Makes a folder that plays the project with no engine installed, and gives the report. All is
/// made and tried beside `out` first, so after a failure `out` is as it was. `options` are those
/// that would play the project.
Result<Value> export_game(const Project& project, SessionOptions options,
                          const ExportRequest& request);

}  // namespace orrery
