#pragma once

#include <compare>
#include <cstdint>

namespace orrery {

/// Names one thing of the kind `Tag`. A slot's generation grows each time the slot is reused, so a
/// handle that outlives its thing is recognised. Generations start at 1; the default handle is
/// null.
template <class Tag>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit constexpr operator bool() const { return generation != 0; }
  constexpr auto operator<=>(const Handle&) const = default;

  [[nodiscard]] constexpr std::uint64_t bits() const {
    return std::uint64_t{generation} << 32 | index;
  }
  static constexpr Handle from_bits(std::uint64_t bits) {
    return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
  }
};

}  // namespace orrery
