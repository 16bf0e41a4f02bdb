#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/machine.hpp>
#include <orrery/base/platform/system.hpp>

#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <iterator>
#include <sstream>

namespace orrery {

Machine describe_machine() {
  Machine machine;
  if (utsname names{}; ::uname(&names) == 0) {
    machine.system = format_text("{} {} {}", std::string_view(names.sysname),
                                 std::string_view(names.release), std::string_view(names.machine));
  }
  machine.memory = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
  // Lines of "name : value", up to an empty one after the first core.
  std::ifstream cores("/proc/cpuinfo");
  for (std::string line; std::getline(cores, line) && !line.empty();) {
    const std::size_t colon = line.find(": ");
    const std::string value = colon == std::string::npos ? "" : line.substr(colon + 2);
    if (line.starts_with("model name")) {
      machine.processor = value;
    } else if (line.starts_with("flags")) {
      std::istringstream words(value);
      machine.features.assign(std::istream_iterator<std::string>(words), {});
    }
  }
  return machine;
}

std::string driver_epoch() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  struct stat gpus{};
  ::stat("/dev/dri", &gpus);
  const FileStamp libraries = stamp_file("/etc/ld.so.cache").value_or(FileStamp());
  return boot.empty() ? "" : format_text("{} {} {}", boot, libraries.signature, gpus.st_mtime);
}

bool is_program(const std::string& path) {
  return stamp_file(path) && ::access(path.c_str(), X_OK) == 0;
}

std::string find_program(std::string_view name) {
  std::istringstream folders(environment_variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (std::string path = format_text("{}/{}", folder, name);
        folder.starts_with('/') && is_program(path)) {
      return path;
    }
  }
  return "";
}

bool can_write_in(std::string folder) {
  struct stat status{};
  while (::stat(folder.c_str(), &status) != 0) {
    if (errno != ENOENT || !folder.starts_with('/')) {
      return false;
    }
    folder.resize(std::max<std::size_t>(folder.rfind('/'), 1));
  }
  return S_ISDIR(status.st_mode) && ::access(folder.c_str(), W_OK | X_OK) == 0;
}

}  // namespace orrery
