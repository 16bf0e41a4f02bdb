#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <string>
#include <string_view>

namespace orrery {

/// Arrays and objects may nest this deep.
inline constexpr int max_json_depth = 128;

/// Parses JSON as people write it: a byte order mark, UTF-16, comments and trailing commas are
/// fine. A key that appears twice is an error. Each Value knows its line, and so does an error.
Result<Value> parse_json(std::string_view text);

enum class JsonStyle {
  compact,  ///< One line.
  pretty,   ///< For files: indented, with what fits on a line kept on one, and a final newline.
};

/// Always strict JSON. An entity is written "7v1"; NaN and the infinities are written null; bytes
/// that are not UTF-8 become U+FFFD. A whole `number` keeps its ".0".
std::string write_json(const Value& value, JsonStyle style = JsonStyle::compact);

/// {"code", "message", "hint"}, with "file" and "line" where they are known.
Value error_to_value(const Error& error);
Error error_from_value(const Value& value);

}  // namespace orrery
