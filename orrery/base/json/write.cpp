#include <orrery/base/json/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace orrery {
namespace {

void write_string(std::string& out, std::string_view text) {
  constexpr char32_t replacement = 0xfffd;
  const auto is_plain = [](unsigned char byte) {
    return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
  };
  out += '"';
  while (!text.empty()) {
    if (const auto plain = std::ranges::find_if_not(text, is_plain) - text.begin(); plain > 0) {
      out += text.substr(0, plain);
      text.remove_prefix(plain);
      continue;
    }
    const char32_t letter = pop_code_point(text).value_or(replacement);
    if (letter == '"' || letter == '\\') {
      out += {'\\', static_cast<char>(letter)};
    } else if (letter == '\n') {
      out += "\\n";
    } else if (letter < ' ') {
      out += format_text("\\u{:04x}", static_cast<unsigned>(letter));
    } else {
      append_utf8(out, letter);
    }
  }
  out += '"';
}

void write_number(std::string& out, double number) {
  if (!std::isfinite(number)) {
    out += "null";
    return;
  }
  char buffer[32];
  const std::string_view digits(buffer,
                                std::to_chars(std::begin(buffer), std::end(buffer), number).ptr);
  out += digits;
  if (digits.find_first_of(".e") == std::string_view::npos) {
    out += ".0";
  }
}

/// Writes on one line. Gives up, with false, once `out` is longer than `limit`.
bool write_flat(std::string& out, const Value& value, bool spaced, std::size_t limit) {
  if (value.is_string()) {
    write_string(out, value.as_string());
  } else if (value.is_entity()) {
    write_string(out, to_string(value.as_entity()));
  } else if (value.kind() == Value::Kind::number) {
    write_number(out, value.as_number());
  } else if (value.is_array() || value.is_object()) {
    out += value.is_array() ? '[' : '{';
    for (std::size_t i = 0; i < value.items().size() + value.members().size(); ++i) {
      if (i > 0) {
        out += spaced ? ", " : ",";
      }
      if (value.is_object()) {
        write_string(out, value.members()[i].key.view());
        out += spaced ? ": " : ":";
      }
      if (!write_flat(out, value.is_array() ? value.items()[i] : value.members()[i].value, spaced,
                      limit)) {
        return false;
      }
    }
    out += value.is_array() ? ']' : '}';
  } else {
    out += value.describe();
  }
  return out.size() <= limit;
}

void write_pretty(std::string& out, const Value& value, std::size_t indent) {
  constexpr std::size_t columns = 99;
  const std::size_t start = out.size();
  const std::size_t count = value.items().size() + value.members().size();
  if (write_flat(out, value, true, out.rfind('\n') + 1 + columns) || count == 0) {
    return;
  }
  out.resize(start);
  out += value.is_array() ? '[' : '{';
  for (std::size_t i = 0; i < count; ++i) {
    out += i > 0 ? ",\n" : "\n";
    out.append(indent + 2, ' ');
    if (value.is_object()) {
      write_string(out, value.members()[i].key.view());
      out += ": ";
    }
    write_pretty(out, value.is_array() ? value.items()[i] : value.members()[i].value, indent + 2);
  }
  out += '\n';
  out.append(indent, ' ');
  out += value.is_array() ? ']' : '}';
}

}  // namespace

std::string write_json(const Value& value, JsonStyle style) {
  std::string out;
  if (style == JsonStyle::compact) {
    write_flat(out, value, false, std::string::npos);
  } else {
    write_pretty(out, value, 0);
    out += '\n';
  }
  return out;
}

}  // namespace orrery
