#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

struct Machine {
  std::string system;  ///< "Linux 6.8.0 x86_64"
  std::string processor;
  std::vector<std::string> features;  ///< Of the processor, as the system names them: "avx2".
  std::uint64_t memory = 0;           ///< In bytes.
};

Machine describe_machine();

/// Text that changes when the machine restarts, when its shared libraries are upgraded, and when a
/// GPU is plugged in or out. Empty if the system does not tell.
std::string driver_epoch();

/// Whether it is a file that this user may run.
bool is_program(const std::string& path);

/// The first of that name in the absolute folders of PATH; empty if there is none.
std::string find_program(std::string_view name);

/// Whether this user may make files in a folder, or make the folder. It writes nothing.
bool can_write_in(std::string folder);

}  // namespace orrery
