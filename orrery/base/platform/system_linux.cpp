#include <orrery/base/core/text.hpp>
#include <orrery/base/platform/system.hpp>

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>

namespace orrery {
namespace {

std::string user_folder(const char* variable, std::string_view under_home) {
  if (const std::string named = environment_variable(variable); named.starts_with('/')) {
    return named + "/orrery";
  }
  const std::string home = environment_variable("HOME");
  return home.starts_with('/') ? format_text("{}/{}/orrery", home, under_home) : "";
}

std::string& chosen_programs_folder() {
  static std::string folder;
  return folder;
}

}  // namespace

std::string executable_folder() {
  std::string path(PATH_MAX, '\0');
  path.resize(std::max<ssize_t>(::readlink("/proc/self/exe", path.data(), path.size()), 0));
  return path.empty() ? "." : path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

std::string programs_folder() {
  return chosen_programs_folder().empty() ? executable_folder() : chosen_programs_folder();
}

void set_programs_folder(std::string folder) {
  chosen_programs_folder() = std::move(folder);
}

std::string user_data_folder() {
  if (std::string named = environment_variable("XDG_DATA_HOME"); named.starts_with('/')) {
    return named;
  }
  std::string home = environment_variable("HOME");
  std::string buffer(1 << 14, '\0');
  passwd account{};
  if (passwd* found = nullptr;
      !home.starts_with('/') &&
      ::getpwuid_r(::getuid(), &account, buffer.data(), buffer.size(), &found) == 0 &&
      found != nullptr) {
    home = account.pw_dir;
  }
  return home.starts_with('/') ? home + "/.local/share" : "";
}

std::string user_cache_folder() {
  return user_folder("XDG_CACHE_HOME", ".cache");
}

std::string user_config_folder() {
  return user_folder("XDG_CONFIG_HOME", ".config");
}

int process_id() {
  return ::getpid();
}

std::vector<std::string> command_line() {
  std::vector<std::string> words;
  std::ifstream file("/proc/self/cmdline");
  for (std::string word; std::getline(file, word, '\0');) {
    words.push_back(word);
  }
  return words;
}

std::string utc_text(std::chrono::system_clock::time_point time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm parts{};
  ::gmtime_r(&seconds, &parts);
  return format_text("{}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", parts.tm_year + 1900,
                     parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec,
                     time.time_since_epoch() / std::chrono::milliseconds(1) % 1000);
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<std::string> inherited_environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    variables.emplace_back(*variable);
  }
  return variables;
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
