#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace orrery {

/// A screen that is plugged in.
struct Monitor {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t gpu_vendor = 0;  ///< The PCI ids of the GPU that it is wired to.
  std::uint32_t gpu_device = 0;
};

/// What may change while a machine is on. Whatever the system does not tell is left at its default.
struct Conditions {
  std::vector<Monitor> monitors;
  bool on_battery = false;
  bool hot = false;  ///< Something is within 5 degrees of where the system slows it down.
};

/// `root` is where the system describes its devices.
Conditions read_conditions(const std::string& root = "/sys");

/// Whether there is such a process now.
bool process_exists(int id);

/// This process's variables as "NAME=value".
std::vector<std::string> whole_environment();

}  // namespace orrery
