#include <orrery/base/json/json.hpp>
#include <orrery/world/commands/paging.hpp>

#include <algorithm>

namespace orrery {
namespace {

std::size_t size_of(const Value& value) {
  return write_json(value).size();
}

/// No less than size_of, and it allocates nothing. Most replies need no closer look.
std::size_t size_at_most(const Value& value) {
  constexpr std::size_t longest_escape = 6;
  std::size_t size = 26 + longest_escape * value.as_string().size();
  for (const Value& item : value.items()) {
    size += size_at_most(item);
  }
  for (const Member& member : value.members()) {
    size += 4 + longest_escape * member.key.view().size() + size_at_most(member.value);
  }
  return size;
}

class Shortener {
 public:
  explicit Shortener(std::vector<Value>& cuts) : cuts_(cuts) {}

  Value fit(const Value& value, std::size_t bytes, const std::string& path) {
    if (size_of(value) <= bytes) {
      return value;
    }
    if (value.is_string()) {
      return fit_string(value.as_string(), bytes, path);
    }
    if (value.is_array()) {
      return fit_array(value.items(), bytes, path);
    }
    return value.is_object() ? fit_object(value.members(), bytes, path) : value;
  }

 private:
  Value fit_string(std::string_view text, std::size_t bytes, const std::string& path) {
    std::size_t kept = std::min(text.size(), bytes);
    while (kept > 0 && size_of(text.substr(0, kept)) > bytes) {
      kept -= (kept + 7) / 8;
    }
    while (kept > 0 && kept < text.size() && (text[kept] & 0xC0) == 0x80) {
      --kept;
    }
    note(path, kept, text.size(), " bytes");
    return text.substr(0, kept);
  }

  Value fit_array(std::span<const Value> items, std::size_t bytes, const std::string& path) {
    std::vector<Value> kept;
    for (std::size_t used = 2; kept.size() < items.size(); kept.push_back(items[kept.size()])) {
      if (used += size_of(items[kept.size()]) + 1; used > bytes) {
        break;
      }
    }
    if (kept.empty() && !items.empty() && bytes > least_share) {
      kept.push_back(fit(items[0], bytes - 2, path + "[0]"));
    }
    note(path, kept.size(), items.size(), "");
    return Value::array(std::move(kept));
  }

  /// Small members stay whole, and the large ones share what is left.
  Value fit_object(std::span<const Member> members, std::size_t bytes, const std::string& path) {
    std::vector<Member> kept;
    std::vector<std::pair<std::size_t, std::size_t>> by_size;
    std::size_t left = bytes - std::min<std::size_t>(bytes, 2);
    std::size_t reserved = 0;
    for (const Member& member : members) {
      const std::size_t key = size_of(member.key) + 2;
      const std::size_t size = size_of(member.value);
      if (reserved += std::min(size, least_share); key + reserved > left) {
        break;
      }
      left -= key;
      by_size.emplace_back(size, kept.size());
      kept.push_back(member);
    }
    note(path, kept.size(), members.size(), "");
    std::ranges::sort(by_size);
    for (std::size_t i = 0; i < by_size.size(); ++i) {
      auto& [key, value] = kept[by_size[i].second];
      value = fit(value, left / (by_size.size() - i),
                  format_text("{}{}{}", path, path.empty() ? "" : ".", key.view()));
      left -= std::min(left, size_of(value));
    }
    return Value::object(std::move(kept));
  }

  void note(const std::string& path, std::size_t kept, std::size_t total, std::string_view unit) {
    if (kept < total) {
      cuts_.emplace_back(format_text("{}: {} of {}{}", path, kept, total, unit));
    }
  }

  static constexpr std::size_t least_share = 64;

  std::vector<Value>& cuts_;
};

}  // namespace

bool Page::add(Value item) {
  bytes_ += limit_ ? 0 : size_of(item) + 1;
  if (limit_ ? items_.size() >= *limit_ : bytes_ > reply_bytes && !items_.empty()) {
    return false;
  }
  items_.push_back(std::move(item));
  return true;
}

Value Page::reply(std::string_view key, std::size_t total,
                  std::optional<std::uint64_t> next) const {
  Value reply = Value::object({{key, Value::array(items_)}, {"total", total}});
  if (next) {
    reply.set("cursor", std::to_string(*next));
    reply.set("truncated", true);
  }
  return reply;
}

Result<std::uint64_t> read_cursor(std::string_view cursor) {
  if (const auto position = cursor.empty() ? 0 : parse_unsigned(cursor)) {
    return *position;
  }
  return fail("wrong_type", "'{}' is not a cursor", cursor)
      .hint("Pass the cursor of the last reply as it is.");
}

Result<Value> paged_reply(std::string_view key, std::size_t count,
                          std::optional<std::uint32_t> limit, std::string_view cursor,
                          FunctionRef<Value(std::size_t index)> item) {
  ORRERY_TRY_ASSIGN(std::uint64_t next, read_cursor(cursor));
  Page page(limit);
  while (next < count && page.add(item(next))) {
    ++next;
  }
  return page.reply(key, count, next < count ? std::optional(next) : std::nullopt);
}

Value shorten(const Value& value, std::size_t bytes, std::vector<Value>& cuts) {
  return size_at_most(value) <= bytes ? value : Shortener(cuts).fit(value, bytes, "");
}

}  // namespace orrery
