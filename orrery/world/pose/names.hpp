#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/shared.hpp>

namespace orrery::pose {

inline std::string_view text_of(const SharedString& name) {
  return name.view();
}

inline std::string_view text_of(const std::string& name) {
  return name;
}

/// `code` is such as "unknown_clip", which also says what kind of thing is missing.
Failure unknown_name(std::string_view code, std::string_view owner, std::string_view name,
                     std::span<const std::string_view> known);

/// The number of the first item with that `name`.
template <class Items>
std::optional<std::uint32_t> number_named(const Items& items, std::string_view name) {
  std::uint32_t number = 0;
  for (const auto& item : items) {
    if (text_of(item.name) == name) {
      return number;
    }
    ++number;
  }
  return {};
}

/// Likewise, or an error that suggests the nearest name.
template <class Items>
Result<std::uint32_t> find_named(const Items& items, std::string_view name, std::string_view code,
                                 std::string_view owner) {
  if (const std::optional<std::uint32_t> number = number_named(items, name)) {
    return *number;
  }
  std::vector<std::string_view> known;
  known.reserve(items.size());
  for (const auto& item : items) {
    if (!text_of(item.name).empty()) {
      known.push_back(text_of(item.name));
    }
  }
  return unknown_name(code, owner, name, known);
}

}  // namespace orrery::pose
