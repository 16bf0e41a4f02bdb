#include <orrery/base/json/stream.hpp>

#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <ranges>

namespace orrery {
namespace {

/// Turns offsets, which only grow, into lines.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text), next_break_(text.find('\n')) {}

  int line_at(std::size_t offset) {
    for (; next_break_ < offset; ++line_) {
      next_break_ = text_.find('\n', next_break_ + 1);
    }
    return line_;
  }

 private:
  std::string_view text_;
  std::size_t next_break_;
  int line_ = 1;
};

const Member* find_repeated_key(std::span<const Member> members) {
  constexpr std::size_t few = 16;
  if (members.size() <= few) {
    for (std::size_t i = 1; i < members.size(); ++i) {
      if (std::ranges::contains(members.first(i), members[i].key, &Member::key)) {
        return &members[i];
      }
    }
    return nullptr;
  }
  std::vector<std::pair<std::string_view, const Member*>> keys;
  for (const Member& member : members) {
    keys.emplace_back(member.key.view(), &member);
  }
  std::ranges::sort(keys);
  const auto first =
      std::ranges::adjacent_find(keys, {}, [](const auto& key) { return key.first; });
  return first == keys.end() ? nullptr : first[1].second;
}

template <class Number>
bool read_number(std::string_view digits, Value& value) {
  Number number{};
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  value = number;
  return error == std::errc() && end == digits.end();
}

/// std::from_chars rounds correctly, so a written number reads back bit for bit.
bool read_number(std::string_view digits, Value& value) {
  const bool whole = digits != "-0" && std::ranges::none_of(digits, [](char letter) {
                       return letter == '.' || letter > '9';
                     });
  return (whole && (read_number<std::int64_t>(digits, value) ||
                    read_number<std::uint64_t>(digits, value))) ||
         read_number<double>(digits, value);
}

/// Receives RapidJSON's events, whose names it must use, and builds a Value.
// NOLINTBEGIN(readability-identifier-naming)
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  Builder(std::string_view text, const rapidjson::MemoryStream& stream)
      : lines_(text), stream_(stream) {}

  bool Null() { return add({}); }
  bool Bool(bool boolean) { return add(boolean); }
  bool String(const char* text, unsigned size, bool /*copy*/) {
    return add(std::string_view(text, size));
  }

  bool RawNumber(const char* text, unsigned size, bool /*copy*/) {
    if (Value number; read_number({text, size}, number)) {
      return add(std::move(number));
    }
    return stop(fail("invalid_json", "the number {} is out of range", std::string_view(text, size))
                    .hint("Use a number between 1e-308 and 1e308 in size, or 0."));
  }

  bool Key(const char* text, unsigned size, bool /*copy*/) {
    // The same few keys fill most files, so recent ones are shared rather than allocated again.
    const std::string_view key(text, size);
    SharedString& recent = recent_keys_[std::hash<std::string_view>()(key) % recent_keys_.size()];
    if (recent.view() != key) {
      recent = key;
    }
    keys_.push_back(recent);
    return true;
  }

  bool StartObject() { return open(); }
  bool StartArray() { return open(); }

  bool EndObject(unsigned count) {
    std::vector<Member> members(count);
    for (Member& member : members | std::views::reverse) {
      member = {std::move(keys_.back()), std::move(values_.back())};
      keys_.pop_back();
      values_.pop_back();
    }
    if (const Member* repeated = find_repeated_key(members)) {
      return stop(fail("duplicate_key", "the key '{}' appears twice", repeated->key.view())
                      .hint("Remove one of the two.")
                      .at_line(repeated->value.line()));
    }
    return close(Value::object(std::move(members)));
  }

  bool EndArray(unsigned count) {
    const auto first = values_.end() - count;
    std::vector<Value> items(std::make_move_iterator(first),
                             std::make_move_iterator(values_.end()));
    values_.erase(first, values_.end());
    return close(Value::array(std::move(items)));
  }

  Result<Value> finish(const rapidjson::ParseResult& parsed) {
    if (error_) {
      return fail(*error_);
    }
    if (parsed.Code() == rapidjson::kParseErrorDocumentEmpty) {
      return fail("invalid_json", "this is not JSON: it is empty")
          .hint("Restore it from a copy, or write it again.");
    }
    if (parsed.IsError()) {
      std::string_view reason = rapidjson::GetParseError_En(parsed.Code());
      reason.remove_suffix(1);
      return fail("invalid_json", "this is not JSON: {}", reason)
          .hint(parsed.Code() == rapidjson::kParseErrorStringInvalidEncoding
                    ? "Save the text as UTF-8."
                    : "Look for a missing comma, quote or bracket here, or on the line before.")
          .at_line(lines_.line_at(parsed.Offset()));
    }
    return std::move(values_.back());
  }

 private:
  int line() { return lines_.line_at(stream_.Tell()); }

  bool add(Value value) {
    value.set_line(line());
    values_.push_back(std::move(value));
    return true;
  }

  bool open() {
    if (open_lines_.size() == max_json_depth) {
      return stop(fail("too_deep", "arrays and objects nest more than {} deep", max_json_depth)
                      .hint("Flatten the data."));
    }
    open_lines_.push_back(line());
    return true;
  }

  bool close(Value value) {
    value.set_line(open_lines_.back());
    open_lines_.pop_back();
    values_.push_back(std::move(value));
    return true;
  }

  bool stop(Failure failure) {
    error_ = std::move(failure).at_line(line()).error();
    return false;
  }

  LineCounter lines_;
  const rapidjson::MemoryStream& stream_;
  std::vector<Value> values_;
  std::vector<SharedString> keys_;
  std::vector<int> open_lines_;
  std::array<SharedString, 128> recent_keys_;
  std::optional<Error> error_;
};

/// Hands the items of one array to an ItemReader, and all else to a Builder.
class Splitter : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Splitter> {
 public:
  Splitter(std::string_view text, const rapidjson::MemoryStream& stream, std::string_view key,
           ItemReader& reader)
      : rest_(text, stream), text_(text), stream_(stream), key_(key), reader_(reader) {}

  bool Null() { return in_array_ ? scalar({}) : rest_.Null(); }
  bool Bool(bool boolean) { return in_array_ ? scalar(boolean) : rest_.Bool(boolean); }

  bool RawNumber(const char* text, unsigned size, bool copy) {
    Value number;
    return in_array_ ? read_number({text, size}, number) && scalar(number)
                     : rest_.RawNumber(text, size, copy);
  }

  bool String(const char* text, unsigned size, bool copy) {
    if (in_item()) {
      reader_.string({text, size});
    }
    return in_array_ ? in_item() : rest_.String(text, size, copy);
  }

  bool Key(const char* text, unsigned size, bool copy) {
    if (in_array_) {
      reader_.key({text, size});
      return true;
    }
    at_key_ = depth_ == 1 && std::string_view(text, size) == key_;
    return rest_.Key(text, size, copy);
  }

  bool StartObject() {
    start_ = in_item() ? start_ : stream_.Tell() - 1;
    ++depth_;
    return in_array_ ? open(false) : rest_.StartObject();
  }

  bool StartArray() {
    if (in_array_) {
      return depth_++ > array_depth && open(true);
    }
    in_array_ = ++depth_ == array_depth && at_key_;
    return rest_.StartArray();
  }

  bool EndObject(unsigned count) {
    --depth_;
    if (!in_array_) {
      return rest_.EndObject(count);
    }
    reader_.close();
    return in_item() || reader_.end_item(text_.substr(start_, stream_.Tell() - start_));
  }

  bool EndArray(unsigned count) {
    if (--depth_ >= array_depth && in_array_) {
      reader_.close();
      return true;
    }
    return rest_.EndArray(std::exchange(in_array_, false) ? 0 : count);
  }

  Result<Value> finish(const rapidjson::ParseResult& parsed) {
    if (parsed.Code() == rapidjson::kParseErrorTermination && in_array_) {
      return fail("cancelled", "an item was refused").hint("Parse the whole text to see why.");
    }
    return rest_.finish(parsed);
  }

 private:
  static constexpr int array_depth = 2;

  [[nodiscard]] bool in_item() const { return in_array_ && depth_ > array_depth; }

  bool open(bool is_array) {
    reader_.open(is_array);
    return depth_ <= max_json_depth;
  }

  bool scalar(const Value& value) {
    if (in_item()) {
      reader_.scalar(value);
    }
    return in_item();
  }

  Builder rest_;
  std::string_view text_;
  const rapidjson::MemoryStream& stream_;
  std::string_view key_;
  ItemReader& reader_;
  int depth_ = 0;
  bool at_key_ = false;
  bool in_array_ = false;
  std::size_t start_ = 0;
};
// NOLINTEND(readability-identifier-naming)

template <class Handler, class... Arguments>
Result<Value> parse(std::string_view text, Arguments&... arguments) {
  std::string decoded;
  text = decode_text(text, decoded);
  // RapidJSON takes a null byte for the end, and would ignore what follows.
  if (const std::size_t null = text.find('\0'); null != std::string_view::npos) {
    return fail("invalid_json", "this is not JSON: it has a null byte")
        .hint("Save the text as UTF-8.")
        .at_line(LineCounter(text).line_at(null));
  }
  // Recursion is safe: the builder stops at max_json_depth.
  constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::MemoryStream stream(text.data(), text.size());
  Handler handler(text, stream, arguments...);
  rapidjson::Reader reader;
  // Checking each string is slow. It is left for text in which a comment or a string is at fault.
  return handler.finish(
      is_valid_utf8(text)
          ? reader.Parse<flags>(stream, handler)
          : reader.Parse<flags | rapidjson::kParseValidateEncodingFlag>(stream, handler));
}

}  // namespace

Result<Value> parse_json(std::string_view text) {
  return parse<Builder>(text);
}

Result<Value> parse_json_items(std::string_view text, std::string_view key, ItemReader& reader) {
  return parse<Splitter>(text, key, reader);
}

}  // namespace orrery
