#include <orrery/base/files/files.hpp>
#include <orrery/tools/export/detail/mentions.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

std::string without_part(std::string_view text) {
  const std::size_t mark = text.rfind('#');
  const bool is_part = mark != std::string_view::npos &&
                       !file_extension(text.substr(0, mark)).empty() &&
                       source_kind(text) == SourceKind::other;
  return std::string(is_part ? text.substr(0, mark) : text);
}

void add_mentions(const Value& value, std::string_view key, std::vector<Mention>& found) {
  const auto is_path_or_id = [](const Member& member) {
    return (member.key == "id" || member.key == "path") && member.value.is_string();
  };
  if (value.is_string()) {
    found.push_back({.text = without_part(value.as_string()), .line = value.line()});
  } else if (key != "entities" && !value.members().empty() &&
             std::ranges::all_of(value.members(), is_path_or_id)) {
    found.push_back({without_part(value["path"].as_string()), std::string(value["id"].as_string()),
                     value.line()});
    return;
  }
  for (const Value& item : value.items()) {
    add_mentions(item, key, found);
  }
  for (const Member& member : value.members()) {
    add_mentions(member.value, member.key.view(), found);
  }
}

/// How many bytes at the start of `code` are a comment, or an #include.
std::size_t comment_length(std::string_view extension, std::string_view code) {
  const auto through = [&](std::string_view end) {
    return std::min(code.find(end, 1), code.size() - std::min(end.size(), code.size())) +
           end.size();
  };
  if (extension.starts_with(".lua")) {
    return code.starts_with("--[[") ? through("]]") : code.starts_with("--") ? through("\n") : 0;
  }
  if (code.starts_with('#')) {
    const bool skips = extension == ".py" || extension == ".php" || code.starts_with("#include");
    return skips ? through("\n") : 0;
  }
  if (extension == ".py") {
    return code.starts_with(R"(""")") ? std::min(code.find(R"(""")", 3), code.size()) + 3 : 0;
  }
  return code.starts_with("/*") ? through("*/") : code.starts_with("//") ? through("\n") : 0;
}

/// Of the string that `code` starts with, quotes and all; 0 if it does not end on its line.
std::size_t literal_length(std::string_view code) {
  if (!std::string_view("\"'`").contains(code[0])) {
    return 0;
  }
  for (std::size_t at = 1; at < code.size() && code[at] != '\n'; at += code[at] == '\\' ? 2 : 1) {
    if (code[at] == code[0]) {
      return at + 1;
    }
  }
  return 0;
}

}  // namespace

bool Mention::surely_an_asset() const {
  const bool named = source_kind(text) != SourceKind::other || is_font(text);
  const bool in_project = !text.contains("://") || text.starts_with("pr") || text.starts_with("pa");
  return !partial && named && in_project && text.contains('/') && !text.starts_with('/') &&
         !file_name(text).starts_with('.') && !text.substr(0, text.find('/')).contains(' ');
}

std::vector<Mention> mentions_in_data(const Value& data) {
  std::vector<Mention> found;
  add_mentions(data, "", found);
  return found;
}

std::vector<Mention> mentions_in_code(std::string_view path, std::string_view code) {
  const std::string extension = file_extension(path);
  std::vector<Mention> found;
  int line = 1;
  while (!code.empty()) {
    std::size_t length = comment_length(extension, code);
    if (length == 0 && (length = literal_length(code)) > 0) {
      const std::string_view text = code.substr(1, length - 2);
      const std::string_view fixed = text.substr(0, text.find_first_of("%{$"));
      found.push_back({.text = without_part(fixed), .line = line});
      found.back().partial = fixed != text || file_extension(found.back().text).empty();
    }
    length = std::clamp<std::size_t>(length, 1, code.size());
    line += static_cast<int>(std::ranges::count(code.substr(0, length), '\n'));
    code.remove_prefix(length);
  }
  return found;
}

}  // namespace orrery::detail
