#include <orrery/base/core/base64.hpp>
#include <orrery/world/terrain/chunks.hpp>

namespace orrery {
namespace {

constexpr auto chunk_order = [](const TerrainChunk& chunk) { return std::pair(chunk.z, chunk.x); };

/// Unsigned, so that it wraps where a damaged chunk would overflow.
std::uint32_t predicted(std::span<const std::int32_t> planes, std::size_t at) {
  constexpr std::size_t side = terrain_chunk_side;
  const bool has_left = at % side > 0;
  const bool has_above = at % terrain_chunk_samples >= side;
  const auto before = [&](bool exists, std::size_t back) {
    return exists ? static_cast<std::uint32_t>(planes[at - back]) : 0;
  };
  return before(has_left, 1) + before(has_above, side) - before(has_left && has_above, side + 1);
}

void push_number(std::string& bytes, std::uint32_t number) {
  for (; number >= 128; number >>= 7) {
    bytes += static_cast<char>(number % 128 + 128);
  }
  bytes += static_cast<char>(number);
}

std::optional<std::uint32_t> pop_number(std::string_view& bytes) {
  std::uint32_t number = 0;
  for (int shift = 0; shift < 32 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & 127U) << shift;
    if (byte < 128) {
      return number;
    }
  }
  return {};
}

std::string encode_planes(std::span<const std::int32_t> planes) {
  const auto residual = [&](std::size_t at) {
    return static_cast<std::uint32_t>(planes[at]) - predicted(planes, at);
  };
  std::string bytes;
  for (std::size_t at = 0; at < planes.size();) {
    const std::uint32_t difference = residual(at++);
    push_number(bytes, difference << 1 ^ (0U - (difference >> 31)));
    if (difference == 0) {
      std::uint32_t more = 0;
      for (; at < planes.size() && residual(at) == 0; ++at) {
        ++more;
      }
      push_number(bytes, more);
    }
  }
  return to_base64(bytes);
}

/// Empty if the text is not that of so many channels.
std::vector<std::int32_t> decode_planes(std::string_view text, std::size_t channels) {
  const std::string bytes = parse_base64(text).value_or("");
  std::string_view rest = bytes;
  std::vector<std::int32_t> planes(channels * terrain_chunk_samples);
  for (std::size_t at = 0; at < planes.size();) {
    const std::optional<std::uint32_t> number = pop_number(rest);
    const std::optional<std::uint32_t> more = number == 0U ? pop_number(rest) : 0U;
    if (!number || !more || *more >= planes.size() - at) {
      return {};
    }
    const std::uint32_t difference = *number >> 1 ^ (0U - (*number & 1));
    for (const std::size_t last = at + *more; at <= last; ++at) {
      planes[at] = static_cast<std::int32_t>(predicted(planes, at) + difference);
    }
  }
  return rest.empty() ? planes : std::vector<std::int32_t>();
}

const TerrainChunk* find_chunk(const TerrainChunks& chunks, std::int32_t x, std::int32_t z) {
  const TerrainChunk* found = std::ranges::lower_bound(chunks, std::pair(z, x), {}, chunk_order);
  return found != chunks.end() && found->x == x && found->z == z ? found : nullptr;
}

}  // namespace

void describe(Describer<TerrainChunk>& type) {
  type.name("TerrainChunk", "What brushes have done to 32 by 32 points of a terrain's grid.");
  type.field("x", &TerrainChunk::x, "In chunks, from the terrain's -X edge.").range(0, 128);
  type.field("z", &TerrainChunk::z, "In chunks, from its -Z edge.").range(0, 128);
  type.field("data", &TerrainChunk::data, "Packed numbers.");
}

Result<> check_chunks(std::string_view field, const TerrainChunks& chunks, std::size_t channels) {
  for (const TerrainChunk& chunk : chunks) {
    if (&chunk != chunks.begin() && chunk_order(*(&chunk - 1)) >= chunk_order(chunk)) {
      return fail("invalid_terrain", "{}: the chunk at [{}, {}] is out of order", field, chunk.x,
                  chunk.z)
          .hint("List each chunk once, by rising z and then by rising x.");
    }
    if (decode_planes(chunk.data.view(), channels).empty()) {
      return fail("invalid_terrain", "{}: the chunk at [{}, {}] is damaged", field, chunk.x,
                  chunk.z)
          .hint("Restore the scene from a backup, or delete that chunk and brush it again.");
    }
  }
  return {};
}

std::vector<std::int32_t> read_chunk(const TerrainChunks& chunks, std::int32_t x, std::int32_t z,
                                     std::size_t channels) {
  const TerrainChunk* chunk = find_chunk(chunks, x, z);
  std::vector<std::int32_t> planes =
      chunk != nullptr ? decode_planes(chunk->data.view(), channels) : std::vector<std::int32_t>();
  planes.resize(channels * terrain_chunk_samples);
  return planes;
}

bool write_chunk(TerrainChunks& chunks, std::int32_t x, std::int32_t z,
                 std::span<const std::int32_t> planes) {
  const bool blank = std::ranges::all_of(planes, [](std::int32_t number) { return number == 0; });
  const SharedString data = blank ? "" : encode_planes(planes);
  const TerrainChunk* old = find_chunk(chunks, x, z);
  if (old != nullptr ? old->data == data : blank) {
    return false;
  }
  std::vector<TerrainChunk>& all = chunks.edit();
  const auto place = std::ranges::lower_bound(all, std::pair(z, x), {}, chunk_order);
  if (old == nullptr) {
    all.insert(place, {x, z, data});
  } else if (blank) {
    all.erase(place);
  } else {
    place->data = data;
  }
  return true;
}

std::vector<TerrainChunk> differing_chunks(const TerrainChunks& a, const TerrainChunks& b) {
  std::vector<TerrainChunk> differing;
  if (a.begin() == b.begin()) {
    return differing;
  }
  for (const TerrainChunk& chunk : a) {
    if (find_chunk(b, chunk.x, chunk.z) == nullptr) {
      differing.push_back(chunk);
    }
  }
  for (const TerrainChunk& chunk : b) {
    if (const TerrainChunk* other = find_chunk(a, chunk.x, chunk.z);
        other == nullptr || *other != chunk) {
      differing.push_back(chunk);
    }
  }
  return differing;
}

}  // namespace orrery
