#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/tools/import/detail/assimp/fbx_records.hpp>

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace orrery::assimp {
namespace {

constexpr std::size_t fbx_header_size = 27;
constexpr std::uint64_t largest_fbx_array = std::uint64_t{1} << 28;

/// 0 for a letter that is no number's.
std::size_t size_of_number(char type) {
  const std::size_t at = std::string_view("bcyifld").find(static_cast<char>(type | 0x20));
  return at == std::string_view::npos ? 0 : std::array<std::size_t, 7>{1, 1, 2, 4, 4, 8, 8}[at];
}

double read_number(ByteReader& reader, char type) {
  switch (type | 0x20) {
    case 'y':
      return reader.read<std::int16_t>();
    case 'i':
      return reader.read<std::int32_t>();
    case 'f':
      return reader.read<float>();
    case 'l':
      return static_cast<double>(reader.read<std::int64_t>());
    case 'd':
      return reader.read<double>();
    default:
      return reader.read<std::uint8_t>();
  }
}

void read_array(ByteReader& reader, char type, std::vector<double>& numbers) {
  const std::uint64_t size = reader.read<std::uint32_t>() * std::uint64_t{size_of_number(type)};
  const bool deflated = reader.read<std::uint32_t>() != 0;
  std::string_view stored = reader.read_raw(reader.read<std::uint32_t>());
  // Deflate makes nothing more than about a thousand times smaller.
  std::string plain(
      deflated && size <= std::min(largest_fbx_array, stored.size() * 1040) ? size : 0, 0);
  if (uLongf length = plain.size(); deflated) {
    const int status = uncompress(reinterpret_cast<Bytef*>(plain.data()), &length,
                                  reinterpret_cast<const Bytef*>(stored.data()), stored.size());
    stored = std::string_view(plain).substr(0, status == Z_OK ? length : 0);
  }
  for (ByteReader items(stored.size() == size ? stored : ""); !items.rest().empty();) {
    numbers.push_back(read_number(items, type));
  }
}

std::vector<double> binary_numbers(std::string_view properties) {
  std::vector<double> numbers;
  for (ByteReader reader(properties); !reader.rest().empty() && !reader.failed();) {
    const auto type = static_cast<char>(reader.read<std::uint8_t>());
    if (size_of_number(type) == 0) {
      reader.read_raw(reader.read<std::uint32_t>());
    } else if (type >= 'a') {
      read_array(reader, type, numbers);
    } else {
      numbers.push_back(read_number(reader, type));
    }
  }
  return numbers;
}

/// A quoted string, a brace, or a word with any colon that ends it. Empty at the end.
std::string_view next_token(std::string_view& text) {
  while (!text.empty() && std::string_view(" \t\r\n,;").contains(text[0])) {
    text.remove_prefix(text[0] == ';' ? std::min(text.find('\n'), text.size()) : 1);
  }
  std::size_t size = text.starts_with('"')
                         ? std::min(text.find('"', 1), text.size() - 1) + 1
                         : std::min(text.find_first_of(" \t\r\n,;{}:"), text.size());
  size += size < text.size() && (size == 0 || text[size] == ':') ? 1 : 0;
  return std::exchange(text, text.substr(size)).substr(0, size);
}

}  // namespace

FbxRecords::FbxRecords(std::string_view bytes)
    : bytes_(bytes), binary_(bytes.starts_with("Kaydara FBX Binary")) {
  if (!binary_) {
    read_text();
  } else if (bytes.size() > fbx_header_size) {
    read_binary();
  }
}

void FbxRecords::read_binary() {
  word_ = ByteReader(bytes_.substr(fbx_header_size - 4)).read<std::uint32_t>() >= 7500 ? 8 : 4;
  std::vector<std::pair<std::size_t, std::size_t>> open{{0, bytes_.size()}};  // Record and end.
  for (std::size_t at = fbx_header_size; !open.empty();) {
    ByteReader reader(bytes_.substr(at));
    const auto word = [&] {
      return word_ == 8 ? reader.read<std::uint64_t>()
                        : std::uint64_t{reader.read<std::uint32_t>()};
    };
    const std::array header{word(), word(), word()};
    const std::string_view name = reader.read_raw(reader.read<std::uint8_t>());
    const std::size_t first = bytes_.size() - reader.rest().size();
    // A record of zeros ends a list of children.
    if (reader.failed() || header[0] > open.back().second || header[0] < first ||
        header[2] > header[0] - first) {
      at = open.back().second;
      open.pop_back();
      continue;
    }
    records_[open.back().first].children.push_back(records_.size());
    open.emplace_back(records_.size(), header[0]);
    records_.push_back({name, at, first, first + header[2]});
    at = records_.back().last;
  }
}

void FbxRecords::read_text() {
  std::vector<std::size_t> open{0};
  bool in_array = false;
  std::string_view rest = bytes_;
  for (std::string_view token = next_token(rest); !token.empty() && !open.empty();
       token = next_token(rest)) {
    const std::size_t end = bytes_.size() - rest.size();
    if (in_array || token.starts_with('*')) {
      in_array = token != "}";
      records_.back().last = end;
    } else if (token == "{") {
      open.push_back(records_.size() - 1);
    } else if (token == "}") {
      open.pop_back();
    } else if (token.ends_with(':')) {
      records_[open.back()].children.push_back(records_.size());
      records_.push_back({token.substr(0, token.size() - 1), end - token.size(), end, end});
    } else {
      records_.back().last = end;
    }
  }
}

std::vector<const FbxRecords::Record*> FbxRecords::children(const Record& parent,
                                                            std::string_view name) const {
  std::vector<const Record*> found;
  for (const std::size_t child : parent.children) {
    if (records_[child].name == name) {
      found.push_back(&records_[child]);
    }
  }
  return found;
}

std::vector<double> FbxRecords::numbers(const Record& record) const {
  std::string_view properties = bytes_.substr(record.first, record.last - record.first);
  if (binary_) {
    return binary_numbers(properties);
  }
  std::vector<double> found;
  for (std::string_view token = next_token(properties); !token.empty();
       token = next_token(properties)) {
    if (double number = 0; std::from_chars(token.begin(), token.end(), number).ec == std::errc()) {
      found.push_back(number);
    }
  }
  return found;
}

std::vector<double> FbxRecords::numbers(const Record& parent, std::string_view name) const {
  const std::vector<const Record*> found = children(parent, name);
  return found.empty() ? std::vector<double>() : numbers(*found.front());
}

void FbxRecords::replace(const Record& parent, std::string_view name, char type,
                         std::span<const double> numbers) {
  ByteWriter array;
  array.write(static_cast<std::uint8_t>(type));
  for (const std::size_t word :
       {numbers.size(), std::size_t{0}, numbers.size() * size_of_number(type)}) {
    array.write(static_cast<std::uint32_t>(word));
  }
  std::string text;
  for (const double number : numbers) {
    if (!binary_) {
      text += type == 'l' ? format_text("{:.0f},", number) : format_text("{:.9g},", number);
    } else if (type == 'l') {
      array.write(static_cast<std::int64_t>(number));
    } else if (type == 'f') {
      array.write(static_cast<float>(number));
    } else {
      array.write(number);
    }
  }
  replacements_[children(parent, name).at(0)] =
      binary_ ? std::string(array.bytes())
              : format_text(" *{} {{\na: {}\n}}", numbers.size(), text.substr(0, text.size() - 1));
}

std::string FbxRecords::rewritten() const {
  if (replacements_.empty()) {
    return {};
  }
  std::string result;
  std::size_t copied = 0;
  std::map<std::size_t, std::size_t> moved{{0, 0}};  // From old offsets to new ones.
  for (const auto& [record, bytes] : replacements_) {
    result.append(bytes_.substr(copied, record->first - copied)).append(bytes);
    moved[copied = record->last] = result.size();
  }
  result.append(bytes_.substr(copied));
  const auto now = [&](std::size_t old) {
    const auto [from, to] = *std::prev(moved.upper_bound(old));
    return old - from + to;
  };
  // A binary record starts with where it ends, and has the size of its properties.
  for (const Record& record : std::span(records_).subspan(binary_ ? 1 : records_.size())) {
    std::uint64_t end = 0;
    std::memcpy(&end, &bytes_[record.start], word_);
    end = now(end);
    const std::uint64_t size = now(record.last) - now(record.first);
    std::memcpy(&result[now(record.start)], &end, word_);
    std::memcpy(&result[now(record.start) + 2 * word_], &size, word_);
  }
  return result;
}

}  // namespace orrery::assimp
