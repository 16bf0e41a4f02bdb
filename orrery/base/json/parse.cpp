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

using Stream = rapidjson::MemoryStream;

/// The array whose items are not to be kept.
struct Items {
  std::string_view key;
  FunctionRef<bool(const Value&)> take;
};

/// Receives RapidJSON's events, whose names it must use, and builds a Value.
// NOLINTBEGIN(readability-identifier-naming)
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  Builder(std::string_view text, const Stream& stream, const Items* items)
      : lines_(text), stream_(stream), items_(items) {}

  bool Null() { return add({}); }
  bool Bool(bool boolean) { return add(boolean); }
  bool String(const char* text, unsigned size, bool /*copy*/) {
    return add(std::string_view(text, size));
  }

  // std::from_chars rounds correctly, so a written number reads back bit for bit.
  bool RawNumber(const char* text, unsigned size, bool /*copy*/) {
    if (std::string_view(text, size) == "-0") {
      return add(-0.0);
    }
    const bool whole = std::none_of(text, text + size, [](char c) { return c == '.' || c > '9'; });
    Value number;
    if ((whole &&
         (read<std::int64_t>(text, size, number) || read<std::uint64_t>(text, size, number))) ||
        read<double>(text, size, number)) {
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
  bool StartArray() {
    streaming_ |= items_ != nullptr && open_lines_.size() == 1 && !keys_.empty() &&
                  keys_.back().view() == items_->key;
    return open();
  }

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
    if (streaming_ && open_lines_.size() == 2) {
      streaming_ = false;
      count = 0;
    }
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
    return keep(std::move(value));
  }

  template <class Number>
  static bool read(const char* text, unsigned size, Value& value) {
    Number number{};
    const auto [end, error] = std::from_chars(text, text + size, number);
    value = number;
    return error == std::errc() && end == text + size;
  }

  bool keep(Value value) {
    if (streaming_ && open_lines_.size() == 2) {
      return items_->take(value) || stop(fail("cancelled", "an item was refused").hint("See why."));
    }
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
    return keep(std::move(value));
  }

  bool stop(Failure failure) {
    error_ = std::move(failure).at_line(line()).error();
    return false;
  }

  LineCounter lines_;
  const Stream& stream_;
  const Items* items_;
  bool streaming_ = false;
  std::vector<Value> values_;
  std::vector<SharedString> keys_;
  std::vector<int> open_lines_;
  std::array<SharedString, 128> recent_keys_;
  std::optional<Error> error_;
};
// NOLINTEND(readability-identifier-naming)

Result<Value> parse(std::string_view text, const Items* items) {
  std::string decoded;
  text = decode_text(text, decoded);
  // RapidJSON takes a null byte for the end, and would ignore what follows.
  if (const std::size_t null = text.find('\0'); null != std::string_view::npos) {
    return fail("invalid_json", "this is not JSON: it has a null byte")
        .hint("Save the text as UTF-8.")
        .at_line(LineCounter(text).line_at(null));
  }
  // Recursion is safe: the builder stops at max_json_depth.
  constexpr unsigned flags = rapidjson::kParseValidateEncodingFlag | rapidjson::kParseCommentsFlag |
                             rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseNumbersAsStringsFlag;
  Stream stream(text.data(), text.size());
  Builder builder(text, stream, items);
  return builder.finish(rapidjson::Reader().Parse<flags>(stream, builder));
}

}  // namespace

Result<Value> parse_json(std::string_view text) {
  return parse(text, nullptr);
}

Result<Value> parse_json_items(std::string_view text, std::string_view key,
                               FunctionRef<bool(const Value&)> take) {
  const Items items{key, take};
  return parse(text, &items);
}

}  // namespace orrery
