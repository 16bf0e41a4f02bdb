#include <orrery/world/terrain/detail/dab.hpp>

#include <cmath>

namespace orrery::detail {

Dab::Dab(const PlacedTerrain& terrain, Vec2 from, Vec2 to, float radius, float hardness)
    // A smaller one could fall between the points.
    : radius_(std::max(radius / terrain.field->cell_size(), 1.0F)), hardness_(hardness) {
  const HeightField& field = *terrain.field;
  const auto on_grid = [&](Vec2 place) {
    return Vec2{field.to_grid(place.x - terrain.origin.x),
                field.to_grid(place.y - terrain.origin.z)};
  };
  from_ = on_grid(from);
  const Vec2 end = on_grid(to);
  way_ = end - from_;
  const auto last = static_cast<float>(field.cells());
  const auto low = [&](float a, float b) {
    return static_cast<std::int32_t>(
        std::clamp(std::ceil(std::min(a, b) - radius_), 0.0F, last + 1));
  };
  const auto high = [&](float a, float b) {
    return static_cast<std::int32_t>(std::clamp(std::floor(std::max(a, b) + radius_), -1.0F, last));
  };
  const Area area{low(from_.x, end.x), low(from_.y, end.y), high(from_.x, end.x),
                  high(from_.y, end.y)};
  area_ = area.left <= area.right && area.top <= area.bottom ? area : Area();
}

float Dab::distance_to(float x, float z) const {
  const Vec2 offset = Vec2{x, z} - from_;
  const float squared = way_.x * way_.x + way_.y * way_.y;
  const float along = squared > 0 ? (offset.x * way_.x + offset.y * way_.y) / squared : 0;
  return length(offset - way_ * std::clamp(along, 0.0F, 1.0F));
}

void Dab::apply_to_chunk(std::int32_t chunk_x, std::int32_t chunk_z, std::span<std::int32_t> planes,
                         Change change) const {
  constexpr std::int32_t side = terrain_chunk_side;
  const std::size_t channels = planes.size() / terrain_chunk_samples;
  std::array<std::int32_t, terrain_layer_count> numbers{};
  const std::int32_t right = std::min(area_.right, chunk_x * side + side - 1);
  const std::int32_t bottom = std::min(area_.bottom, chunk_z * side + side - 1);
  for (std::int32_t z = std::max(area_.top, chunk_z * side); z <= bottom; ++z) {
    for (std::int32_t x = std::max(area_.left, chunk_x * side); x <= right; ++x) {
      const float inside = 1 - distance_to(static_cast<float>(x), static_cast<float>(z)) / radius_;
      if (inside <= 0) {
        continue;
      }
      const float t = inside >= 1 - hardness_ ? 1 : inside / (1 - hardness_);
      for (std::size_t channel = 0; channel < channels; ++channel) {
        numbers[channel] = planes[channel * terrain_chunk_samples + place_in_chunk(x, z)];
      }
      change(x, z, t * t * (3 - 2 * t), std::span(numbers).first(channels));
      for (std::size_t channel = 0; channel < channels; ++channel) {
        planes[channel * terrain_chunk_samples + place_in_chunk(x, z)] = numbers[channel];
      }
    }
  }
}

std::size_t Dab::apply(TerrainChunks& chunks, std::size_t channels, Change change) const {
  constexpr std::int32_t side = terrain_chunk_side;
  std::size_t changed = 0;
  for (std::int32_t z = area_.top / side; z * side <= area_.bottom; ++z) {
    for (std::int32_t x = area_.left / side; x * side <= area_.right; ++x) {
      if (distance_to((static_cast<float>(x) + 0.5F) * side,
                      (static_cast<float>(z) + 0.5F) * side) < radius_ + side) {
        std::vector<std::int32_t> planes = read_chunk(chunks, x, z, channels);
        apply_to_chunk(x, z, planes, change);
        changed += write_chunk(chunks, x, z, planes) ? 1 : 0;
      }
    }
  }
  return changed;
}

}  // namespace orrery::detail
