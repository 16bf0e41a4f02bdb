#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// What can be done to WGSL, and to its compiler's messages, without parsing either. Whatever
// changes a text keeps each line's number.

namespace orrery::detail {

using Defines = std::map<std::string, std::string, std::less<>>;

inline constexpr std::string_view project_prefix = "project_";

std::string_view trimmed(std::string_view text);
/// The name that the text starts with, and the rest.
std::pair<std::string_view, std::string_view> first_word(std::string_view text);

std::string without_comments(std::string_view text);
std::string substitute(std::string_view text, const Defines& defines);
/// Renames what the text declares outside functions, wherever it is used.
std::string prefix_declared_names(std::string_view text, std::string_view prefix);

struct Diagnosis {
  std::string text;                ///< On one line, without project_prefix.
  std::vector<std::size_t> lines;  ///< That it points at, from 1.
};

Diagnosis read_diagnosis(std::string_view message);

}  // namespace orrery::detail
