#include <orrery/base/json/json.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <cstdio>

namespace orrery::detail {
namespace {

/// A name must not be able to move a terminal's cursor, or change its colours.
std::string printable(std::string_view text, bool keep_lines) {
  std::string shown;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool layout = keep_lines && (letter == '\n' || letter == '\t');
    shown += (byte < ' ' || byte == 127) && !layout ? format_text("\\x{:02x}", byte)
                                                    : std::string(1, letter);
  }
  return shown;
}

std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](char letter) { return (letter & 0xC0) != 0x80; });
}

/// A short value as it is. Of a long object, such as an entity's components, only the keys.
std::string cell_of(const Value& value) {
  constexpr std::size_t longest_object = 100;
  if (value.is_null() || value.is_string()) {
    return printable(value.as_string(), false);
  }
  std::string text = write_json(value);
  if (value.is_object() && text.size() > longest_object) {
    text.clear();
    for (const Member& member : value.members()) {
      text += format_text("{}{}", text.empty() ? "" : " ", printable(member.key.view(), false));
    }
  }
  return text;
}

std::string as_table(std::span<const Value> rows, const std::string& indent) {
  std::vector<std::vector<std::string>> lines(rows.size() + 1);
  for (const Value& row : rows) {
    for (const auto& [key, value] : row.members()) {
      if (!value.is_null() && !std::ranges::contains(lines[0], key.view())) {
        lines[0].emplace_back(key.view());
      }
    }
  }
  for (std::size_t column = 0; column < lines[0].size(); ++column) {
    std::size_t widest = width_of(lines[0][column]);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      widest = std::max(
          widest, width_of(lines[row + 1].emplace_back(cell_of(rows[row][lines[0][column]]))));
    }
    for (std::vector<std::string>& line : lines) {
      line[column].append(widest + 2 - width_of(line[column]), ' ');
    }
  }
  std::string text;
  for (const std::vector<std::string>& line : lines) {
    text += indent;
    for (const std::string& cell : line) {
      text += cell;
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string as_text(const Value& value, const std::string& indent) {
  std::string text;
  for (const auto& [key, inner] : value.members()) {
    text += format_text("{}{}:", indent, printable(key.view(), false));
    if (!inner.members().empty()) {
      text += "\n" + as_text(inner, indent + "  ");
    } else if (!inner.items().empty() && std::ranges::all_of(inner.items(), &Value::is_object)) {
      text += "\n" + as_table(inner.items(), indent + "  ");
    } else if (inner.is_string()) {
      text += format_text("{}{}\n", inner.as_string().contains('\n') ? '\n' : ' ',
                          printable(inner.as_string(), true));
    } else {
      text += format_text(" {}\n", write_json(inner));
    }
  }
  return text;
}

}  // namespace

int report(const Arguments& arguments, const Result<Value>& result) {
  if (!result) {
    return report_failure(arguments, result.error());
  }
  std::fputs((arguments.json ? write_json(*result) + '\n' : as_text(*result, "")).c_str(), stdout);
  return std::fflush(stdout) == 0 ? 0 : 1;
}

int report_failure(const Arguments& arguments, const Error& error, const Value& more) {
  const std::string text =
      format_text("error: {} [{}]\nhint: {}\n", error.located_message(), error.code, error.hint);
  std::fputs(printable(text, true).c_str(), stderr);
  if (arguments.json) {
    Value document = Value::object({{"ok", false}, {"error", error_to_value(error)}});
    for (const Member& member : more.members()) {
      document.set(member.key.view(), member.value);
    }
    std::puts(write_json(document).c_str());
  }
  return 1;
}

}  // namespace orrery::detail
