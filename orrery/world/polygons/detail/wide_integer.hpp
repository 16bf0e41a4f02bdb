#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace orrery::polygons {

__extension__ using Int128 = __int128;
__extension__ using Unsigned128 = unsigned __int128;

/// A signed integer of 64 bits for each limb. It wraps, so its user must know that it is enough.
template <std::size_t Limbs>
struct WideInteger {
  std::array<std::uint64_t, Limbs> limbs{};  ///< The lowest first.

  WideInteger() = default;
  WideInteger(Int128 value) {
    limbs.fill(value < 0 ? UINT64_MAX : 0);
    limbs[0] = static_cast<std::uint64_t>(value);
    limbs[1] = static_cast<std::uint64_t>(value >> 64);
  }
  template <std::size_t Fewer>
    requires(Fewer < Limbs)
  explicit WideInteger(const WideInteger<Fewer>& value) {
    limbs.fill(value.is_negative() ? UINT64_MAX : 0);
    std::ranges::copy(value.limbs, limbs.begin());
  }

  [[nodiscard]] bool is_negative() const { return limbs.back() >> 63 != 0; }
  [[nodiscard]] int sign() const { return is_negative() ? -1 : int{std::ranges::max(limbs) != 0}; }
  /// To within a unit in the last place for each limb.
  [[nodiscard]] double to_double() const {
    const WideInteger size = is_negative() ? WideInteger() - *this : *this;
    double sum = 0;
    for (std::size_t i = Limbs; i-- > 0;) {
      sum = sum * 0x1p64 + static_cast<double>(size.limbs[i]);
    }
    return is_negative() ? -sum : sum;
  }

  friend WideInteger operator+(WideInteger a, const WideInteger& b) {
    Unsigned128 carry = 0;
    for (std::size_t i = 0; i < Limbs; ++i) {
      carry = (carry >> 64) + a.limbs[i] + b.limbs[i];
      a.limbs[i] = static_cast<std::uint64_t>(carry);
    }
    return a;
  }

  friend WideInteger operator-(WideInteger a, const WideInteger& b) {
    Unsigned128 carry = Unsigned128{1} << 64;
    for (std::size_t i = 0; i < Limbs; ++i) {
      carry = (carry >> 64) + a.limbs[i] + ~b.limbs[i];
      a.limbs[i] = static_cast<std::uint64_t>(carry);
    }
    return a;
  }

  friend WideInteger operator*(const WideInteger& a, const WideInteger& b) {
    WideInteger product;
    for (std::size_t i = 0; i < Limbs; ++i) {
      Unsigned128 carry = 0;
      for (std::size_t j = 0; i + j < Limbs; ++j) {
        carry = (carry >> 64) + Unsigned128{a.limbs[i]} * b.limbs[j] + product.limbs[i + j];
        product.limbs[i + j] = static_cast<std::uint64_t>(carry);
      }
    }
    return product;
  }
};

}  // namespace orrery::polygons
