#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orrery {

/// In the standard alphabet, with padding.
std::string to_base64(std::string_view bytes);

/// The bytes, or nothing if `text` is not base64. Line breaks are skipped, and padding is optional.
std::optional<std::string> parse_base64(std::string_view text);

}  // namespace orrery
