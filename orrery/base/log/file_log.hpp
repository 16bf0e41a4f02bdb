#pragma once

#include <orrery/base/log/log.hpp>

#include <cstdint>

namespace orrery {

struct FileLogOptions {
  Severity threshold = Severity::info;
  std::size_t queue_bytes = std::size_t{1} << 20;
  std::uint64_t file_bytes = std::uint64_t{4} << 20;  ///< A file this large is rotated.
  int old_files = 4;
};

/// Writes lines of JSON to orrery.log in `folder`, on a thread of its own and behind a LogQueue, so
/// only a flood of errors ever waits for the disk. Older lines are in orrery.1.log and so on. Any
/// number of processes may share the folder, and it may be deleted at any time. While it cannot be
/// written, lines are lost and counted. The last copy of the Log writes what is left.
Log file_log(std::string folder, const FileLogOptions& options = {});

/// "orrery.log" for 0, and "orrery.2.log" for 2.
std::string log_file_name(int age);

}  // namespace orrery
