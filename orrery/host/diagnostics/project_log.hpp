#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/host/project/project.hpp>

namespace orrery {

/// For the program that opens a project. It sends the crash records of this process and of its
/// children there, and returns a log that goes to the project's logs/ and into those records.
Log start_project_log(const Project& project);

/// What is amiss with a project that has just been opened, and whether it crashed last time. With
/// `wants_lock`, also that somebody else has it.
void log_project_warnings(const Project& project, bool wants_lock, const Log& log);

}  // namespace orrery
