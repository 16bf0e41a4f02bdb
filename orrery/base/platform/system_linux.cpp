#include <orrery/base/platform/system.hpp>

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdlib>

namespace orrery {

std::string executable_folder() {
  std::string path(PATH_MAX, '\0');
  path.resize(std::max<ssize_t>(::readlink("/proc/self/exe", path.data(), path.size()), 0));
  return path.empty() ? "." : path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

std::string user_cache_folder() {
  if (const std::string caches = environment_variable("XDG_CACHE_HOME"); caches.starts_with('/')) {
    return caches + "/orrery";
  }
  const std::string home = environment_variable("HOME");
  return home.starts_with('/') ? home + "/.cache/orrery" : "";
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

const std::atomic<bool>& catch_stop_requests() {
  static std::atomic<bool> requested = false;
  struct sigaction action{};
  action.sa_handler = [](int) { requested = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  return requested;
}

void survive_broken_pipe() {
  std::signal(SIGPIPE, SIG_IGN);
}

void survive_file_size_limit() {
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace orrery
