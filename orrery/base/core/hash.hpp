#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// Hashes that are the same on every machine and in every release. They detect change and damage;
// they are no defence against someone who wants a collision.

namespace orrery {

/// XXH3, 64 bits.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(text)), seed);
}

/// A bijection that spreads each input bit over all output bits (the SplitMix64 finaliser).
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// Folds `next` into a running hash. The order of the calls matters.
constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t next) {
  return mix_bits(hash * 0x9e3779b97f4a7c15 + next + 1);
}

}  // namespace orrery
