#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/control/detail/session_file.hpp>

#include <cstdio>

namespace orrery::detail {
namespace {

constexpr std::string_view session_path = ".orrery/local/session.json";
constexpr std::string_view session_kind = "session";
constexpr int session_version = 1;

}  // namespace

Result<> write_session_file(const Folder& project, const SessionAddress& address) {
  ORRERY_TRY(project.check_writable(session_path));
  ORRERY_TRY_ASSIGN(const std::string path, project.resolve(session_path));
  const Value body = Value::object({{"url", address.url}, {"token", address.token}});
  return write_secret_file(path, write_resource({.body = body}, session_kind, session_version));
}

Result<SessionAddress> read_session_file(const Folder& project) {
  ORRERY_TRY_ASSIGN(const std::string path, project.resolve(session_path));
  if (!is_secret_file(path)) {
    return fail("no_session", "{} has no running session", project.path())
        .hint("Start one with 'orrery serve DIR', or use 'orrery batch DIR'.");
  }
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path));
  ORRERY_TRY_ASSIGN(const Resource file, parse_resource(text, session_kind, session_version));
  return SessionAddress{std::string(file.body["url"].as_string()),
                        std::string(file.body["token"].as_string())};
}

void remove_session_file(const Folder& project, std::string_view token) {
  if (const auto address = read_session_file(project); address && address->token == token) {
    std::remove(format_text("{}/{}", project.path(), session_path).c_str());
  }
}

}  // namespace orrery::detail
