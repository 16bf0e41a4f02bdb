#include <orrery/sim/script/detail/languages/code_text.hpp>

namespace orrery::detail {
namespace {

char upper_letter(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

char lower_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

}  // namespace

std::string pascal_case(std::string_view name) {
  std::string made;
  bool starts_word = true;
  for (const char letter : name) {
    if (letter == '_' || letter == '.' || letter == ' ' || letter == '-') {
      starts_word = true;
    } else {
      made += std::exchange(starts_word, false) ? upper_letter(letter) : letter;
    }
  }
  return made;
}

std::string camel_case(std::string_view name) {
  return pascal_case(snake_case(name)).replace(0, 1, 1, lower_letter(name.empty() ? '_' : name[0]));
}

std::string upper_case(std::string_view name) {
  std::string made = snake_case(name);
  std::ranges::transform(made, made.begin(), upper_letter);
  return made;
}

std::string snake_case(std::string_view name) {
  std::string made;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool is_capital = lower_letter(name[i]) != name[i];
    const bool follows_small = i > 0 && upper_letter(name[i - 1]) != name[i - 1];
    const bool is_dimension = is_digit(name[i]) && name.substr(i + 1).starts_with('D');
    if (follows_small && (is_capital || is_dimension)) {
      made += '_';
    }
    made += name[i] == '.' ? '_' : lower_letter(name[i]);
  }
  return made;
}

std::string unreserved(std::string name, std::string_view reserved) {
  if (!name.empty() && is_digit(name[0])) {
    return "_" + name;
  }
  return format_text(" {} ", reserved).contains(format_text(" {} ", name)) ? name + "_"
                                                                           : std::move(name);
}

std::string comment_text(std::string_view doc) {
  std::string safe;
  for (const char letter : doc) {
    const char last = safe.empty() ? ' ' : safe.back();
    if ((last == '*' && letter == '/') || (last == '/' && letter == '*') ||
        (last == '?' && letter == '>')) {
      safe += ' ';
    }
    safe += static_cast<unsigned char>(letter) < ' ' || letter == '\\' ? ' '
            : letter == '"'                                            ? '\''
                                                                       : letter;
  }
  // C# and JavaScript end a line at these too.
  for (const std::string_view end : {"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"}) {
    for (std::size_t at = safe.find(end); at != std::string::npos; at = safe.find(end)) {
      safe.replace(at, end.size(), " ");
    }
  }
  return safe;
}

std::string join_members(std::span<const ApiMember> members,
                         FunctionRef<std::string(const ApiMember&)> text) {
  std::string joined;
  for (const ApiMember& member : members) {
    joined += (&member == members.data() ? "" : ", ") + text(member);
  }
  return joined;
}

std::vector<std::span<const ApiFunction>> by_group(std::span<const ApiFunction> functions) {
  std::vector<std::span<const ApiFunction>> groups;
  while (!functions.empty()) {
    const auto end = std::ranges::find_if(
        functions, [&](const ApiFunction& other) { return other.group != functions[0].group; });
    groups.emplace_back(functions.begin(), end);
    functions = {end, functions.end()};
  }
  return groups;
}

}  // namespace orrery::detail
