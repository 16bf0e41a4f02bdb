#pragma once

#include <orrery/base/core/hash.hpp>

#include <cstdint>
#include <string_view>

namespace orrery {

/// A stream of random numbers (SplitMix64) whose whole state is one integer. The standard
/// library's distributions differ between implementations, so the conversions are here too.
struct Random {
  std::uint64_t state = 0;

  /// Streams with different names are independent: drawing from one never shifts another.
  static Random stream(std::uint64_t seed, std::string_view name) {
    return {hash_text(name, seed)};
  }

  constexpr std::uint64_t next() { return mix_bits(state += 0x9e3779b97f4a7c15); }

  /// Uniform in [0, 1).
  constexpr double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  /// Uniform between `low` and `high`.
  constexpr float range(float low, float high) {
    return static_cast<float>(low + (high - low) * unit());
  }

  /// Uniform in [0, count), without bias. A count of 0 stands for 2^64.
  constexpr std::uint64_t below(std::uint64_t count) {
    if (count == 0) {
      return next();
    }
    const std::uint64_t biased = -count % count;
    std::uint64_t drawn = next();
    while (drawn < biased) {
      drawn = next();
    }
    return drawn % count;
  }
};

}  // namespace orrery
