#pragma once

#include <orrery/world/reflect/describe.hpp>

// What brushes have done to a terrain: whole numbers on its grid, kept only where they are not 0.
//
// A chunk's text is base64 of its planes, one for each channel, row by row. Each number is written
// as its difference from left + above - above left, in zigzag LEB128, and a 0 is followed by how
// many more zeros there are. Smooth strokes take about a byte a sample.

namespace orrery {

inline constexpr std::int32_t terrain_chunk_side = 32;
inline constexpr std::size_t terrain_chunk_samples = 1024;

struct TerrainChunk {
  std::int32_t x = 0;
  std::int32_t z = 0;
  SharedString data;

  bool operator==(const TerrainChunk&) const = default;
};

/// Sorted by z, and then by x.
using TerrainChunks = SharedArray<TerrainChunk>;

void describe(Describer<TerrainChunk>& type);

/// `field` names them in the error.
Result<> check_chunks(std::string_view field, const TerrainChunks& chunks, std::size_t channels);

/// The planes of the chunk at that place. They are zeros if there is none, or it is damaged.
std::vector<std::int32_t> read_chunk(const TerrainChunks& chunks, std::int32_t x, std::int32_t z,
                                     std::size_t channels);
/// False if they are what it had. A chunk of zeros is dropped.
bool write_chunk(TerrainChunks& chunks, std::int32_t x, std::int32_t z,
                 std::span<const std::int32_t> planes);

/// The chunks of either that the other does not have alike. Each place comes once.
std::vector<TerrainChunk> differing_chunks(const TerrainChunks& a, const TerrainChunks& b);

/// Where a sample of the grid is in its chunk's plane.
constexpr std::size_t place_in_chunk(std::int32_t x, std::int32_t z) {
  const std::int32_t place = z % terrain_chunk_side * terrain_chunk_side + x % terrain_chunk_side;
  return static_cast<std::size_t>(place);
}

}  // namespace orrery
