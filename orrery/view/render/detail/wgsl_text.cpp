#include <orrery/base/core/text.hpp>
#include <orrery/view/render/detail/wgsl_text.hpp>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

namespace orrery::detail {
namespace {

bool is_name_character(char character) {
  const auto code = static_cast<unsigned char>(character);
  return code >= 0x80 || code == '_' || (code >= '0' && code <= '9') ||
         ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

/// Runs of the characters of names, and every other character by itself.
std::vector<std::string_view> pieces_of(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const auto length = std::ranges::find_if_not(text, is_name_character) - text.begin();
    pieces.push_back(text.substr(0, std::max<std::size_t>(length, 1)));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

std::set<std::string_view> declared_names(std::span<const std::string_view> pieces) {
  constexpr std::array keywords{"fn", "const", "struct", "alias", "var", "override"};
  std::set<std::string_view> names;
  int depth = 0;
  bool expected = false;
  for (const std::string_view piece : pieces) {
    depth += piece == "{" ? 1 : piece == "}" ? -1 : 0;
    if (is_name_character(piece[0]) && piece != "private") {
      if (expected) {
        names.insert(piece);
      }
      expected = depth == 0 && std::ranges::contains(keywords, piece);
    }
  }
  return names;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::pair<std::string_view, std::string_view> first_word(std::string_view text) {
  text = trimmed(text);
  const auto length = std::ranges::find_if_not(text, is_name_character) - text.begin();
  return {text.substr(0, length), trimmed(text.substr(length))};
}

std::string without_comments(std::string_view text) {
  std::string code;
  int depth = 0;  // Block comments nest.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (depth == 0 && rest.starts_with("//")) {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (rest.starts_with("/*") || (depth > 0 && rest.starts_with("*/"))) {
      depth += rest[0] == '/' ? 1 : -1;
      code += ' ';
      ++at;
    } else if (depth == 0 || rest[0] == '\n') {
      code += rest[0];
    }
  }
  return code;
}

std::string substitute(std::string_view text, const Defines& defines) {
  // Each #define can double the one before it.
  constexpr std::size_t longest = 1 << 20;
  std::string result;
  for (const std::string_view piece : pieces_of(text)) {
    const auto found = defines.find(piece);
    result += found != defines.end() && result.size() < longest ? found->second : piece;
  }
  return result;
}

std::string prefix_declared_names(std::string_view text, std::string_view prefix) {
  const std::vector<std::string_view> pieces = pieces_of(text);
  const std::set<std::string_view> names = declared_names(pieces);
  std::string result;
  std::string_view before;
  bool in_struct = false;
  for (const std::string_view piece : pieces) {
    const bool is_member = before == "." || (in_struct && (before == "{" || before == ","));
    result += names.contains(piece) && !is_member ? prefix : "";
    result += piece;
    in_struct = piece == "struct" || (in_struct && piece != "}");
    before = trimmed(piece).empty() ? before : piece;
  }
  return result;
}

// A message from wgpu has a sentence, an excerpt whose lines start with their numbers and whose
// marks have labels, and then notes that start with '='.
Diagnosis read_diagnosis(std::string_view message) {
  Diagnosis diagnosis;
  std::size_t excerpt = 0;
  for (const auto range : std::views::split(message, '\n')) {
    const std::string_view line = trimmed(std::string_view(range));
    const auto [word, rest] = first_word(line);
    std::string_view sentence;
    if (const auto number = parse_unsigned(word); number && rest.starts_with("│")) {
      excerpt = *number;
    } else if (line.starts_with("│") && line.contains('^') && !line.contains("─") && excerpt > 0) {
      // A mark with a rule spans a whole function, and says little.
      diagnosis.lines.push_back(excerpt);
    } else if (const std::size_t at = line.find(" error:"); at != std::string_view::npos) {
      sentence = trimmed(line.substr(at + 7));
    } else if (line.starts_with("= ")) {
      sentence = line.substr(2);
    }
    if (!sentence.empty()) {
      diagnosis.text += format_text("{}{}", diagnosis.text.empty() ? "" : "; ", sentence);
    }
  }
  diagnosis.text = diagnosis.text.empty() ? trimmed(message) : diagnosis.text;
  for (std::size_t at = 0; (at = diagnosis.text.find(project_prefix, at)) != std::string::npos;) {
    diagnosis.text.erase(at, project_prefix.size());
  }
  return diagnosis;
}

}  // namespace orrery::detail
