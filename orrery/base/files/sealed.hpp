#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>

namespace orrery {

/// One of the engine's binary formats. They all have the same wrapping: a magic number, a version,
/// a size, a checksum, and contents compressed with zstd.
struct SealedFormat {
  std::string_view magic;  ///< Eight bytes.
  std::string_view name;   ///< For messages: "saved game".
  std::uint32_t version = 1;
  std::uint64_t max_size = std::uint64_t{4} << 30;  ///< Of the contents, before compression.
};

Result<std::string> seal(const SealedFormat& format, std::string_view contents);

/// Tells apart a file of another kind, a newer one, a truncated one and a damaged one.
Result<std::string> unseal(const SealedFormat& format, std::string_view bytes);

inline constexpr std::size_t sealed_header_size = 28;

// These two say what the bytes claim, and check nothing.

/// From the first sealed_header_size bytes, how many the whole has.
std::uint64_t sealed_length(std::string_view start);
/// How many the contents have, once they are unpacked.
std::uint64_t sealed_contents_size(std::string_view bytes);

}  // namespace orrery
