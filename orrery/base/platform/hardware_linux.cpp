#include <orrery/base/platform/hardware.hpp>

#include <signal.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace orrery {
namespace {

using DevicePath = std::filesystem::path;

std::vector<DevicePath> devices_in(const DevicePath& folder) {
  std::vector<DevicePath> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string first_line_of(const DevicePath& file) {
  std::string line;
  std::ifstream stream(file);
  std::getline(stream, line);
  return line;
}

long number_in(const DevicePath& file) {
  return std::strtol(first_line_of(file).c_str(), nullptr, 0);
}

/// A connector is named like "card0-HDMI-A-1", and lists its best mode first.
Monitor monitor_at(const DevicePath& connector) {
  const std::string name = connector.filename();
  const DevicePath gpu = connector.parent_path() / name.substr(0, name.find('-')) / "device";
  const std::string mode = first_line_of(connector / "modes");
  char* rest = nullptr;
  const unsigned long width = std::strtoul(mode.c_str(), &rest, 10);
  const unsigned long height = *rest == 'x' ? std::strtoul(rest + 1, nullptr, 10) : 0;
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
          static_cast<std::uint32_t>(number_in(gpu / "vendor")),
          static_cast<std::uint32_t>(number_in(gpu / "device"))};
}

/// Temperatures are in thousandths of a degree.
bool is_hot(const DevicePath& zone) {
  for (int trip = 0; trip < 16; ++trip) {
    const std::string stem = (zone / "trip_point_").string() + std::to_string(trip);
    const long limit = first_line_of(stem + "_type") == "passive" ? number_in(stem + "_temp") : 0;
    if (limit > 0 && number_in(zone / "temp") >= limit - 5000) {
      return true;
    }
  }
  return false;
}

}  // namespace

Conditions read_conditions(const std::string& root) {
  Conditions conditions;
  for (const DevicePath& connector : devices_in(root + "/class/drm")) {
    if (first_line_of(connector / "status") == "connected") {
      conditions.monitors.push_back(monitor_at(connector));
    }
  }
  conditions.on_battery =
      std::ranges::any_of(devices_in(root + "/class/power_supply"), [](const DevicePath& supply) {
        // The battery of a mouse or a gamepad has the scope "Device".
        return first_line_of(supply / "status") == "Discharging" &&
               first_line_of(supply / "scope") != "Device";
      });
  conditions.hot = std::ranges::any_of(devices_in(root + "/class/thermal"), is_hot);
  return conditions;
}

bool process_exists(int id) {
  return id > 0 && (::kill(id, 0) == 0 || errno == EPERM);
}

std::vector<std::string> whole_environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    variables.emplace_back(*variable);
  }
  return variables;
}

}  // namespace orrery
