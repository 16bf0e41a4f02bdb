#pragma once

#include <orrery/base/platform/crash.hpp>
#include <orrery/host/project/project.hpp>

namespace orrery {

inline constexpr std::size_t most_crash_records = 20;  ///< In one folder. The oldest go.

/// In the project's logs; empty if it has none.
std::string crash_folder(const Project& project);

/// Names the stack while the process is still there, and writes the record in the crash's folder,
/// or failing that in the user's cache folder. Returns its path.
Result<std::string> write_crash_record(const Crash& crash);

/// The paths of the records in a folder, oldest first.
std::vector<std::string> list_crash_records(const std::string& folder);

/// The newest record of a session of the project, the first time that it is asked for. A worker's
/// crash is not a session's.
std::optional<std::string> take_unseen_crash(const Project& project);

}  // namespace orrery
