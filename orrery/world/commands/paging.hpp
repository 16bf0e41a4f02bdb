#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <optional>

// An agent pays for each byte that it reads, so a reply is short unless it was asked not to be.

namespace orrery {

/// The most JSON in a result, which leaves room in 16 KB for what goes around it.
inline constexpr std::size_t reply_bytes = 15'600;

inline constexpr std::string_view limit_doc =
    "The most to return. Without it, the reply is cut at about 16 KB.";
inline constexpr std::string_view cursor_doc = "From a reply that was cut: go on from there.";

/// One page of a list: `limit` items, or else as many as fit in a reply.
class Page {
 public:
  /// `beside` is the room to leave for the rest of the reply.
  explicit Page(std::optional<std::uint32_t> limit, std::size_t beside = 600)
      : limit_(limit), bytes_(beside) {}

  /// False if the page is full, and then the item is not on it. The first one always fits.
  bool add(Value item);

  /// {key: [...], "total"}, with "cursor" and "truncated" if there is a `next` page.
  [[nodiscard]] Value reply(std::string_view key, std::size_t total,
                            std::optional<std::uint64_t> next) const;

 private:
  std::optional<std::uint32_t> limit_;
  std::size_t bytes_;
  std::vector<Value> items_;
};

/// 0 for an empty one.
Result<std::uint64_t> read_cursor(std::string_view cursor);

/// The page that starts at `cursor`, of a list of `count` items.
Result<Value> paged_reply(std::string_view key, std::size_t count,
                          std::optional<std::uint32_t> limit, std::string_view cursor,
                          FunctionRef<Value(std::size_t index)> item);

/// `value` if its JSON fits in `bytes`. Otherwise its longest lists and strings lose their ends,
/// and `cuts` gains a line for each, such as "children: 120 of 5000".
Value shorten(const Value& value, std::size_t bytes, std::vector<Value>& cuts);

}  // namespace orrery
