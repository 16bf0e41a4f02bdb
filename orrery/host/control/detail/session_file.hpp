#pragma once

#include <orrery/base/files/folder.hpp>

// .orrery/local/session.json: where a project's running session is, for this user alone.

namespace orrery::detail {

struct SessionAddress {
  std::string url;
  std::string token;
};

Result<> write_session_file(const Folder& project, const SessionAddress& address);
/// One that others can read or write is not believed: it may have come with the project.
Result<SessionAddress> read_session_file(const Folder& project);
/// Unless it has become another session's.
void remove_session_file(const Folder& project, std::string_view token);

}  // namespace orrery::detail
