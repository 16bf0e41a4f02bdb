#pragma once

#include <cstdint>
#include <format>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace orrery {

namespace detail {
std::string format_arguments(std::string_view format, std::format_args arguments);
}

/// std::format, compiled once: calling std::format itself adds a second to a file's build.
template <class... Arguments>
std::string format_text(std::format_string<const Arguments&...> format,
                        const Arguments&... arguments) {
  return detail::format_arguments(format.get(), std::make_format_args(arguments...));
}

/// A hint for a name that is not among `known`: "Did you mean 'position'?" if one is close, else a
/// list of them. Empty if nothing is known.
std::string suggest(std::string_view name, std::span<const std::string_view> known);

/// Sixteen lower-case hexadecimal digits: how hashes and ids are written.
std::string to_hex(std::uint64_t value);

/// The whole of `text` as a number without a sign, or nothing.
std::optional<std::uint64_t> parse_unsigned(std::string_view text, int base = 10);

bool is_valid_utf8(std::string_view text);

/// Removes the first code point from `text`, which must not be empty, and returns it. A malformed
/// sequence gives nothing and loses one byte.
std::optional<char32_t> pop_code_point(std::string_view& text);

void append_utf8(std::string& text, char32_t code_point);

/// The contents of a text file as UTF-8 with no byte order mark. UTF-16 that starts with a mark is
/// converted into `buffer`; anything else is a view of `bytes`.
std::string_view decode_text(std::string_view bytes, std::string& buffer);

}  // namespace orrery
