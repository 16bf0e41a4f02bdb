#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// Call this first in main. From then on a crash, a failed assertion or a stack overflow on any
/// thread starts orrery-crash-handler, from beside this program, and waits while that writes a
/// record. The process then ends by its signal, as it would have. Sanitizer builds leave crashes to
/// the sanitizer.
void catch_crashes();

/// Whether catch_crashes does anything in this build.
bool can_catch_crashes();

/// Where the records of this process go, and those of the children that it starts from now on. If
/// it is empty, as it is at first, they go to the user's cache folder.
void set_crash_folder(std::string_view folder);
/// The "NAME=value" that tells a child so. Empty if there is no folder.
std::string crash_folder_variable();

/// Keeps a line for the record, in memory. The last 8 KB of lines are kept.
void note_for_crash(std::string_view line);

/// What a dying process has handed over.
struct Crash {
  int process = 0;
  int thread = 0;
  int signal = 0;
  std::string signal_name;
  std::optional<std::uint64_t> address;  ///< Of a bad access.
  std::string version;
  std::string program;
  std::vector<std::string> command_line;
  std::string folder;
  std::string assertion;
  std::vector<std::string> notes;
  std::vector<std::uint64_t> stack;  ///< Addresses of code, innermost first.
};

/// For orrery-crash-handler, whose parent is the dying process. Nothing if it was started
/// otherwise.
std::optional<Crash> receive_crash();

}  // namespace orrery
