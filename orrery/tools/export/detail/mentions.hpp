#pragma once

#include <orrery/base/core/value.hpp>

#include <string>
#include <vector>

// Scripts name files in strings, and may put a name together as they run. So what a file needs is
// found from its text, and where that is in doubt, too much is found rather than too little.

namespace orrery::detail {

/// A string that may be the path of a file.
struct Mention {
  std::string text;  ///< With no "#part".
  std::string id;    ///< Of a reference that has one.
  int line = 0;
  /// It may be only the start of a path: "assets/sounds/" of "assets/sounds/%s.wav".
  bool partial = false;

  /// Whether it can be nothing but the whole path of an asset, so that its absence is a fault.
  [[nodiscard]] bool surely_an_asset() const;
};

std::vector<Mention> mentions_in_data(const Value& data);
/// `path` says which language it is in. Comments are left out.
std::vector<Mention> mentions_in_code(std::string_view path, std::string_view code);

}  // namespace orrery::detail
