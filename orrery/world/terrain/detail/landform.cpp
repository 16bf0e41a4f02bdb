#include <orrery/base/core/hash.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/terrain/detail/landform.hpp>
#include <orrery/world/terrain/height_map.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

/// Perlin's, from -1 to 1.
float gradient_noise(float x, float z, std::uint64_t seed) {
  static constexpr std::array<Vec2, 8> directions{{{1.3F, 0.54F},
                                                   {0.54F, 1.3F},
                                                   {-0.54F, 1.3F},
                                                   {-1.3F, 0.54F},
                                                   {-1.3F, -0.54F},
                                                   {-0.54F, -1.3F},
                                                   {0.54F, -1.3F},
                                                   {1.3F, -0.54F}}};
  const Vec2 cell{std::floor(x), std::floor(z)};
  const Vec2 part{x - cell.x, z - cell.y};
  const auto column = static_cast<std::uint64_t>(static_cast<std::int64_t>(cell.x));
  const auto row = static_cast<std::uint64_t>(static_cast<std::int64_t>(cell.y));
  const auto corner = [&](unsigned right, unsigned down) {
    const Vec2 direction = directions[mix_bits(seed + column + right + ((row + down) << 32)) >> 61];
    return direction.x * (part.x - static_cast<float>(right)) +
           direction.y * (part.y - static_cast<float>(down));
  };
  const auto ease = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
  const float across = ease(part.x);
  return lerp(lerp(corner(0, 0), corner(1, 0), across), lerp(corner(0, 1), corner(1, 1), across),
              ease(part.y));
}

/// From -1 to 1.
float hills_at(const TerrainNoise& noise, float x, float z) {
  Vec2 at{x / noise.wavelength + 0.37F, z / noise.wavelength + 0.61F};
  float sum = 0;
  float total = 0;
  float weight = 1;
  for (std::uint32_t octave = 0; octave < noise.octaves; ++octave) {
    const float round = gradient_noise(at.x, at.y, hash_combine(noise.seed, octave));
    sum += weight * lerp(round, 0.6F - 2 * math::abs(round), noise.ridges);
    total += weight;
    weight *= 0.47F;
    // Each octave is turned, so that their grids do not line up.
    at = {1.6F * at.x - 1.2F * at.y, 1.2F * at.x + 1.6F * at.y};
  }
  return std::clamp(sum / total, -1.0F, 1.0F);
}

/// A Catmull-Rom spline's weights for four pixels in a row, and those of its derivative.
struct SplineTaps {
  std::array<std::int32_t, 4> pixels{};
  std::array<float, 4> value{};
  std::array<float, 4> change{};

  SplineTaps(std::int32_t point, std::int32_t cells, std::int32_t pixel_count) {
    const std::int32_t scaled = std::min(point, cells) * (pixel_count - 1);
    const float t = static_cast<float>(scaled % cells) / static_cast<float>(cells);
    for (std::int32_t tap = 0; tap < 4; ++tap) {
      pixels[tap] = std::clamp(scaled / cells + tap - 1, 0, pixel_count - 1);
    }
    value = {t * (t * (1 - 0.5F * t) - 0.5F), 1 + t * t * (1.5F * t - 2.5F),
             t * (0.5F + t * (2 - 1.5F * t)), t * t * (0.5F * t - 0.5F)};
    change = {t * (2 - 1.5F * t) - 0.5F, t * (4.5F * t - 5), 0.5F + t * (4 - 4.5F * t),
              t * (1.5F * t - 1)};
  }
};

}  // namespace

float to_height_steps(float height) {
  const double steps = std::clamp(height, -highest_terrain, highest_terrain) / height_step;
  return static_cast<float>(std::floor(steps + 0.5)) * height_step;
}

void measure(HeightChunk& chunk) {
  const auto [low, high] = std::ranges::minmax(chunk.heights);
  chunk.low = low;
  chunk.high = high;
}

Landform::Landform(const Terrain& form, const TextureAsset* image)
    : form_(form),
      chunks_a_side_(static_cast<std::int32_t>(form.resolution) / terrain_chunk_side + 1),
      chunks_(static_cast<std::size_t>(chunks_a_side_) * chunks_a_side_) {
  form_.sculpted = {};
  if (image != nullptr) {
    map_ = image_heights(*image);
    for (float& height : map_) {
      height = std::clamp(height * form.height, -highest_terrain, highest_terrain);
    }
    map_columns_ = static_cast<std::int32_t>(image->width);
    map_rows_ = static_cast<std::int32_t>(image->height);
    const auto [low, high] = std::ranges::minmax(map_);
    map_range_ = {low, high};
  }
  hash_ = hash_bytes(std::as_bytes(std::span(map_)),
                     hash_combine(hash_objects(type_of<Terrain>(), &form_), map_columns_));
}

Landform::~Landform() {
  for (const std::atomic<const HeightChunk*>& chunk : chunks_) {
    delete chunk.load();
  }
}

Vec2 Landform::range() const {
  const float most = std::max(form_.noise.height, form_.noise.steep_height.value_or(0));
  return {to_height_steps(map_range_.x - most), to_height_steps(map_range_.y + most)};
}

Landform::MapPoint Landform::map_at(std::int32_t x, std::int32_t z) const {
  const auto cells = static_cast<std::int32_t>(form_.resolution);
  const SplineTaps across(x, cells, map_columns_);
  const SplineTaps down(z, cells, map_rows_);
  float height = 0;
  Vec2 change;
  for (std::size_t row = 0; row < 4; ++row) {
    const float* pixels = &map_[static_cast<std::size_t>(down.pixels[row]) * map_columns_];
    float value = 0;
    float rise = 0;
    for (std::size_t column = 0; column < 4; ++column) {
      value += pixels[across.pixels[column]] * across.value[column];
      rise += pixels[across.pixels[column]] * across.change[column];
    }
    height += value * down.value[row];
    change = change + Vec2{rise * down.value[row], value * down.change[row]};
  }
  const Vec2 rises{change.x * static_cast<float>(map_columns_ - 1),
                   change.y * static_cast<float>(map_rows_ - 1)};
  return {std::clamp(height, map_range_.x, map_range_.y), length(rises) / form_.size};
}

float Landform::height_at(std::int32_t x, std::int32_t z) const {
  const MapPoint mapped = map_.empty() ? MapPoint() : map_at(x, z);
  const TerrainNoise& noise = form_.noise;
  const float most =
      lerp(noise.height, noise.steep_height.value_or(noise.height), mapped.slope * mapped.slope);
  const auto place = [&](std::int32_t point) {
    return (static_cast<float>(point) / static_cast<float>(form_.resolution) - 0.5F) * form_.size;
  };
  return to_height_steps(mapped.height +
                         (most > 0 ? most * hills_at(noise, place(x), place(z)) : 0));
}

const HeightChunk& Landform::chunk(std::int32_t x, std::int32_t z) const {
  std::atomic<const HeightChunk*>& kept = chunks_[z * chunks_a_side_ + x];
  const HeightChunk* found = kept.load(std::memory_order_acquire);
  if (found != nullptr) {
    return *found;
  }
  auto made = std::make_unique<HeightChunk>();
  const auto cells = static_cast<std::int32_t>(form_.resolution);
  for (std::int32_t row = 0; row < terrain_chunk_side; ++row) {
    for (std::int32_t column = 0; column < terrain_chunk_side; ++column) {
      made->heights[place_in_chunk(column, row)] =
          height_at(std::min(x * terrain_chunk_side + column, cells),
                    std::min(z * terrain_chunk_side + row, cells));
    }
  }
  measure(*made);
  // A thread that loses the race has made the same heights.
  return kept.compare_exchange_strong(found, made.get(), std::memory_order_acq_rel)
             ? *made.release()
             : *found;
}

}  // namespace orrery::detail
