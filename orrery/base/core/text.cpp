#include <orrery/base/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <vector>

namespace orrery {
namespace {

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Edits (insert, delete, replace, swap neighbours) between two names, ignoring letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = previous[j - 1] + (lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1);
      row[j] = std::min({replace, previous[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
          lower(a[i - 2]) == lower(b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(previous);
    previous.swap(row);
  }
  return previous.back();
}

}  // namespace

std::string detail::format_arguments(std::string_view format, std::format_args arguments) {
  return std::vformat(format, arguments);
}

std::string suggest(std::string_view name, std::span<const std::string_view> known) {
  constexpr std::size_t longest_compared = 256;
  constexpr std::size_t most_listed = 16;
  name = name.substr(0, longest_compared);
  std::size_t closest = std::max<std::size_t>(name.size() / 3, 1) + 1;
  std::string_view best;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(name, candidate.substr(0, longest_compared));
    if (distance < closest) {
      closest = distance;
      best = candidate;
    }
  }
  if (best.empty() && known.size() > most_listed && name.size() > 3) {
    const auto longer = std::ranges::find_if(known, [&](auto it) { return it.contains(name); });
    best = longer == known.end() ? best : *longer;
  }
  if (!best.empty()) {
    return format_text("Did you mean '{}'?", best);
  }
  std::string list;
  for (const std::string_view candidate : known.first(std::min(known.size(), most_listed))) {
    list += format_text("{}'{}'", list.empty() ? "Use one of " : ", ", candidate);
  }
  if (known.size() > most_listed) {
    list += format_text(" or {} more", known.size() - most_listed);
  }
  return list.empty() ? list : list + ".";
}

std::string to_hex(std::uint64_t value) {
  return format_text("{:016x}", value);
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text, int base) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

bool is_valid_utf8(std::string_view text) {
  constexpr std::size_t block = 64;
  while (!text.empty()) {
    // Most text is ASCII, and the compiler checks a whole block of that at once.
    char all = 0;
    for (std::size_t i = 0; text.size() >= block && i < block; ++i) {
      all = static_cast<char>(all | text[i]);
    }
    if (text.size() >= block && (all & 0x80) == 0) {
      text.remove_prefix(block);
    } else if (!pop_code_point(text)) {
      return false;
    }
  }
  return true;
}

std::optional<char32_t> pop_code_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) {
    return lead;
  }
  const auto following = static_cast<std::size_t>(std::countl_one(lead) - 1);
  if (following < 1 || following > 3 || following > text.size()) {
    return std::nullopt;
  }
  char32_t code_point = lead & (0x3fU >> following);
  for (const char next : text.substr(0, following)) {
    if ((next & 0xc0) != 0x80) {
      return std::nullopt;
    }
    code_point = code_point << 6 | (next & 0x3f);
  }
  constexpr char32_t shortest[] = {0, 0x80, 0x800, 0x10000};
  const bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
  if (code_point < shortest[following] || code_point > 0x10ffff || surrogate) {
    return std::nullopt;
  }
  text.remove_prefix(following);
  return code_point;
}

void append_utf8(std::string& text, char32_t code_point) {
  constexpr unsigned lead[] = {0, 0xc0, 0xe0, 0xf0};
  const int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  text += static_cast<char>(lead[following] | code_point >> (6 * following));
  for (int i = following - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | (code_point >> (6 * i) & 0x3f));
  }
}

std::string_view decode_text(std::string_view bytes, std::string& buffer) {
  const bool big_endian = bytes.starts_with("\xfe\xff");
  if (!big_endian && !bytes.starts_with("\xff\xfe")) {
    return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
  }
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  buffer.clear();
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    char32_t code_point = unit(at);
    if (code_point >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code_point = 0x10000 + ((code_point & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_utf8(buffer, code_point);
  }
  return buffer;
}

}  // namespace orrery
