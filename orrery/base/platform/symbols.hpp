#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace orrery {

struct StackFrame {
  std::string module;         ///< The program's or the library's file; empty if it is in none.
  std::uint64_t address = 0;  ///< As that file counts, which is what addr2line takes.
  std::string function;       ///< Empty if the file has no symbol for it.
};

/// Names addresses of code in a running process of this user's, from the symbols in its files.
std::vector<StackFrame> name_addresses(int process, std::span<const std::uint64_t> addresses);

}  // namespace orrery
