#pragma once

#include <string_view>
#include <vector>

// What can be told of a script from its text, without running it.

namespace orrery::detail {

struct LuaString {
  std::string_view text;      ///< Between the quotes.
  std::string_view function;  ///< If it is a call's first argument: "input.value".
  int line = 0;
};

/// The quoted strings outside comments, apart from those that have an escape or are joined to
/// something with `..`.
std::vector<LuaString> whole_strings(std::string_view code);

/// Whether `name` is in the code as a whole word.
bool mentions(std::string_view code, std::string_view name);

}  // namespace orrery::detail
