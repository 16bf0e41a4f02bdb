#pragma once

#include <orrery/base/core/value.hpp>

#include <string>
#include <vector>

namespace orrery {

struct PrivateWords {
  std::string home;                  ///< Becomes "~".
  std::vector<std::string> secrets;  ///< Hidden wherever they stand.
};

/// A copy that is fit to send to a stranger. Beside `words`, it hides what is named like a token, a
/// key or a password; bearer tokens; PEM blocks; credentials in URLs; long runs of letters and
/// digits; and users' names in paths.
Value redact(const Value& value, const PrivateWords& words);

}  // namespace orrery
