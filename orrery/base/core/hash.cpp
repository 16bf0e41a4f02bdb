#include <orrery/base/core/hash.hpp>

// Inlined, xxHash uses this build's AVX2; its shared library is built for SSE2.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace orrery {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace orrery
