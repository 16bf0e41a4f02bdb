#include <orrery/host/workspace/detail/lua_text.hpp>

#include <algorithm>
#include <string>

namespace orrery::detail {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr std::string_view letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// The length of the [[...]] or [=[...]=] that `code` starts with, or 0.
std::size_t long_bracket(std::string_view code) {
  const std::size_t second = code.find_first_not_of('=', 1);
  if (!code.starts_with('[') || second == std::string_view::npos || code[second] != '[') {
    return 0;
  }
  const std::string close = ']' + std::string(second - 1, '=') + ']';
  const std::size_t end = code.find(close, second);
  return end == std::string_view::npos ? code.size() : end + close.size();
}

/// The length of the comment, string or single character that `code` starts with.
std::size_t next_piece(std::string_view code) {
  if (code.starts_with("--")) {
    const std::size_t block = long_bracket(code.substr(2));
    return block > 0 ? block + 2 : std::min(code.find('\n'), code.size());
  }
  if (code[0] != '"' && code[0] != '\'') {
    return std::max<std::size_t>(long_bracket(code), 1);
  }
  std::size_t at = 1;
  while (at < code.size() && code[at] != code[0] && code[at] != '\n') {
    at += code[at] == '\\' ? 2 : 1;
  }
  return std::min(at + 1, code.size());
}

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

/// The dotted name that `before` ends in, with or without an opening bracket.
std::string_view called_function(std::string_view before) {
  before = trim_end(before.ends_with('(') ? before.substr(0, before.size() - 1) : before);
  std::size_t start = before.size();
  while (start > 0 && (letters.contains(before[start - 1]) || before[start - 1] == '.')) {
    --start;
  }
  return before.substr(start);
}

}  // namespace

std::vector<LuaString> whole_strings(std::string_view code) {
  std::vector<LuaString> strings;
  int line = 1;
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view piece = code.substr(at, next_piece(code.substr(at)));
    if (piece.size() >= 2 && (piece[0] == '"' || piece[0] == '\'') && piece.back() == piece[0]) {
      const std::string_view before = trim_end(code.substr(0, at));
      const std::size_t next =
          std::min(code.find_first_not_of(spaces, at + piece.size()), code.size());
      if (!piece.contains('\\') && !before.ends_with("..") &&
          !code.substr(next).starts_with("..")) {
        strings.push_back({piece.substr(1, piece.size() - 2), called_function(before), line});
      }
    }
    line += static_cast<int>(std::ranges::count(piece, '\n'));
    at += piece.size();
  }
  return strings;
}

bool mentions(std::string_view code, std::string_view name) {
  for (std::size_t at = code.find(name); at != std::string_view::npos;
       at = code.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !letters.contains(code[at - 1])) &&
        (end == code.size() || !letters.contains(code[end]))) {
      return true;
    }
  }
  return false;
}

}  // namespace orrery::detail
