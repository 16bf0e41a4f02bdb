#include <orrery/base/core/hash.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/terrain/detail/landform.hpp>

namespace orrery {

HeightField::HeightField(std::shared_ptr<const detail::Landform> landform, Terrain form,
                         const HeightField* earlier)
    : landform_(std::move(landform)), form_(std::move(form)) {
  const std::int32_t side = landform_->chunks_a_side();
  if (earlier != nullptr) {
    sculpted_ = earlier->sculpted_;
  }
  sculpted_.resize(form_.sculpted.empty() ? 0 : side * side);
  for (const auto& [x, z, data] : differing_chunks(
           earlier != nullptr ? earlier->form_.sculpted : TerrainChunks(), form_.sculpted)) {
    if (sculpted_.empty() || std::min(x, z) < 0 || std::max(x, z) >= side) {
      continue;
    }
    const std::vector<std::int32_t> steps = read_chunk(form_.sculpted, x, z, 1);
    auto made = std::make_shared<HeightChunk>(landform_->chunk(x, z));
    for (std::size_t at = 0; at < terrain_chunk_samples; ++at) {
      made->heights[at] =
          detail::to_height_steps(made->heights[at] + static_cast<float>(steps[at]) * height_step);
    }
    detail::measure(*made);
    const bool untouched = std::ranges::all_of(steps, [](std::int32_t it) { return it == 0; });
    sculpted_[z * side + x] = untouched ? nullptr : std::move(made);
  }
  const float half = form_.size / 2;
  bounds_ = {{-half, landform_->range().x, -half}, {half, landform_->range().y, half}};
  for (const std::shared_ptr<const HeightChunk>& own : sculpted_) {
    if (own != nullptr) {
      bounds_.include(Bounds{{0, own->low, 0}, {0, own->high, 0}});
    }
  }
  hash_ = hash_combine(landform_->hash(), hash_objects(type_of<TerrainChunks>(), &form_.sculpted));
}

std::uint64_t HeightField::landform_hash() const {
  return landform_->hash();
}

const HeightChunk& HeightField::chunk(std::int32_t x, std::int32_t z) const {
  const HeightChunk* own =
      sculpted_.empty() ? nullptr : sculpted_[z * landform_->chunks_a_side() + x].get();
  return own != nullptr ? *own : landform_->chunk(x, z);
}

Vec2 HeightField::range_of_cells(std::int32_t chunk_x, std::int32_t chunk_z) const {
  Vec2 range{Bounds::far, -Bounds::far};
  // The last cells reach the first points of the next chunks.
  for (std::int32_t corner = 0; corner < 4; ++corner) {
    const HeightChunk& own = chunk(chunk_x + corner % 2, chunk_z + corner / 2);
    range = {std::min(range.x, own.low), std::max(range.y, own.high)};
  }
  return range;
}

float HeightField::height(std::int32_t x, std::int32_t z) const {
  x = std::clamp(x, 0, cells());
  z = std::clamp(z, 0, cells());
  return chunk(x / terrain_chunk_side, z / terrain_chunk_side).heights[place_in_chunk(x, z)];
}

Vec3 HeightField::vertex(std::int32_t x, std::int32_t z) const {
  const std::int32_t middle = cells() / 2;
  return {static_cast<float>(x - middle) * cell_size(), height(x, z),
          static_cast<float>(z - middle) * cell_size()};
}

std::array<Vec3, 3> HeightField::corners(GroundTriangle triangle) const {
  const auto [x, z, half] = triangle;
  return {vertex(x, z), vertex(x + half, z + 1), vertex(x + 1, z + 1 - half)};
}

Vec3 HeightField::normal(GroundTriangle triangle) const {
  const auto [a, b, c] = corners(triangle);
  return normalize(cross(b - a, c - a), {0, 1, 0}) + Vec3();
}

std::optional<GroundPoint> HeightField::under(float x, float z) const {
  if (!(math::abs(x) <= form_.size / 2 && math::abs(z) <= form_.size / 2)) {
    return {};
  }
  const std::int32_t column = std::min(static_cast<std::int32_t>(to_grid(x)), cells() - 1);
  const std::int32_t row = std::min(static_cast<std::int32_t>(to_grid(z)), cells() - 1);
  const Vec3 first = vertex(column, row);
  const Vec3 up = normal({column, row, x - first.x > z - first.z ? 1 : 0});
  return GroundPoint{{x, first.y - (up.x * (x - first.x) + up.z * (z - first.z)) / up.y, z}, up};
}

}  // namespace orrery
