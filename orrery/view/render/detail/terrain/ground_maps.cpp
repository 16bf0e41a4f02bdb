#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/terrain/ground_maps.hpp>

#include <bit>

namespace orrery::detail {
namespace {

/// With more chunks changed than this, one upload of everything is quicker.
constexpr std::size_t most_chunks_sent_singly = 256;

/// Both ends are included.
struct TexelSpan {
  std::int32_t first = 0;
  std::int32_t last = 0;

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(last - first + 1); }
};

/// `fill(x, z, bytes)` writes one texel.
Result<> send_texels(rhi::Device& device, rhi::Texture texture, std::uint32_t level,
                     std::size_t texel_bytes, TexelSpan columns, TexelSpan rows, const auto& fill) {
  std::vector<std::uint8_t> bytes(texel_bytes * columns.count() * rows.count());
  std::uint8_t* next = bytes.data();
  for (std::int32_t z = rows.first; z <= rows.last; ++z) {
    for (std::int32_t x = columns.first; x <= columns.last; ++x, next += texel_bytes) {
      fill(x, z, next);
    }
  }
  return device.write(texture,
                      {level,
                       static_cast<std::uint32_t>(columns.first),
                       static_cast<std::uint32_t>(rows.first),
                       {columns.count(), rows.count()}},
                      std::as_bytes(std::span(bytes)));
}

bool is_on_grid(const TerrainChunk& chunk, std::int32_t cells) {
  return std::min(chunk.x, chunk.z) >= 0 &&
         std::max(chunk.x, chunk.z) <= cells / terrain_chunk_side;
}

Vec2 joined_range(Vec2 a, Vec2 b) {
  return {std::min(a.x, b.x), std::max(a.y, b.y)};
}

}  // namespace

Result<> PaintMap::update(rhi::Device& device, const TerrainChunks& chunks, std::size_t channels,
                          std::int32_t cells) {
  if (chunks.empty()) {
    *this = {};
    return {};
  }
  const auto side = static_cast<std::uint32_t>(cells + 1);
  const rhi::Format format = channels == 1 ? rhi::Format::rg8 : rhi::Format::rgba8;
  ORRERY_TRY_ASSIGN(
      const bool blank,
      texture_.fit(device, {.label = "terrain paint", .format = format, .size = {side, side}}));
  for (const TerrainChunk& chunk : differing_chunks(blank ? TerrainChunks() : shown_, chunks)) {
    if (!is_on_grid(chunk, cells)) {
      continue;
    }
    const std::vector<std::int32_t> planes = read_chunk(chunks, chunk.x, chunk.z, channels);
    const auto points = [&](std::int32_t index) {
      return TexelSpan{index * terrain_chunk_side,
                       std::min((index + 1) * terrain_chunk_side - 1, cells)};
    };
    const auto fill = [&](std::int32_t x, std::int32_t z, std::uint8_t* texel) {
      for (std::size_t channel = 0; channel < rhi::bytes_per_pixel(format); ++channel) {
        const std::int32_t share =
            std::clamp(planes[channel % channels * terrain_chunk_samples + place_in_chunk(x, z)],
                       -full_paint, full_paint);
        texel[channel] =
            static_cast<std::uint8_t>(std::max(channel < channels ? share : -share, 0));
      }
    };
    ORRERY_TRY(send_texels(device, texture(), 0, rhi::bytes_per_pixel(format), points(chunk.x),
                           points(chunk.z), fill));
  }
  shown_ = chunks;
  return {};
}

Result<bool> GroundMaps::update(rhi::Device& device, std::shared_ptr<const HeightField> field,
                                Scheduler* scheduler) {
  if (field_ != nullptr && field_->hash() == field->hash()) {
    return false;
  }
  const std::shared_ptr<const HeightField> old = std::exchange(field_, std::move(field));
  const std::int32_t cells = field_->cells();
  const auto send_changes = [&]() -> Result<> {
    if (old != nullptr && old->landform_hash() == field_->landform_hash()) {
      const auto changed = differing_chunks(old->form().sculpted, field_->form().sculpted);
      if (changed.size() <= most_chunks_sent_singly) {
        for (const TerrainChunk& chunk : changed) {
          constexpr std::int32_t side = terrain_chunk_side;
          ORRERY_TRY(is_on_grid(chunk, cells) ? send(device, chunk.x * side, chunk.z * side, side)
                                              : Result<>());
        }
        return {};
      }
    }
    const std::size_t across = cells / terrain_chunk_side + 1;
    if (scheduler != nullptr) {
      scheduler->parallel_for("terrain", across * across, 16, [&](std::size_t at, std::size_t end) {
        for (; at < end; ++at) {
          std::ignore = field_->chunk(static_cast<std::int32_t>(at % across),
                                      static_cast<std::int32_t>(at / across));
        }
      });
    }
    const auto side = static_cast<std::uint32_t>(cells);
    ORRERY_TRY(heights_.fit(device, {.label = "terrain heights", .size = {side + 1, side + 1}}));
    ORRERY_TRY(normals_.fit(device, {.label = "terrain normals",
                                     .format = rhi::Format::rg8,
                                     .size = {side, side},
                                     .levels = static_cast<std::uint32_t>(std::bit_width(side))}));
    return send(device, 0, 0, cells + 1);
  };
  if (const Result<> sent = send_changes(); !sent) {
    field_ = nullptr;
    return fail(sent.error());
  }
  measure_ranges();
  return true;
}

Result<> GroundMaps::send(rhi::Device& device, std::int32_t x, std::int32_t z,
                          std::int32_t side) const {
  const HeightField& field = *field_;
  const std::int32_t cells = field.cells();
  // As height_at in ground.wgsl reads it.
  const auto height = [&](std::int32_t column, std::int32_t row, std::uint8_t* texel) {
    const auto steps = static_cast<std::int32_t>(field.height(column, row) / height_step);
    for (int byte = 0; byte < 3; ++byte) {
      texel[byte] = static_cast<std::uint8_t>((steps + (1 << 23)) >> 8 * byte);
    }
  };
  ORRERY_TRY(send_texels(device, heights(), 0, 4, {x, std::min(x + side - 1, cells)},
                         {z, std::min(z + side - 1, cells)}, height));
  for (std::uint32_t level = 0; cells >> level > 0; ++level) {
    const std::int32_t step = 1 << level;
    const auto normal = [&](std::int32_t column, std::int32_t row, std::uint8_t* texel) {
      const auto corner = [&](std::int32_t right, std::int32_t down) {
        return field.height((column + right) * step, (row + down) * step);
      };
      const float falling = corner(0, 0) - corner(1, 1);
      const float crossing = corner(0, 1) - corner(1, 0);
      const Vec3 up =
          normalize(Vec3{falling + crossing, static_cast<float>(2 * step) * field.cell_size(),
                         falling - crossing});
      texel[0] = static_cast<std::uint8_t>(up.x * 127 + 128.5F);
      texel[1] = static_cast<std::uint8_t>(up.z * 127 + 128.5F);
    };
    const auto touched = [&](std::int32_t first) {
      return TexelSpan{std::max(first - 1, 0) / step, std::min(first + side - 1, cells - 1) / step};
    };
    ORRERY_TRY(send_texels(device, normals(), level, 2, touched(x), touched(z), normal));
  }
  return {};
}

void GroundMaps::measure_ranges() {
  std::int32_t side = field_->cells() / terrain_chunk_side;
  ranges_.assign(1, {});
  for (std::int32_t at = 0; at < side * side; ++at) {
    ranges_[0].push_back(field_->range_of_cells(at % side, at / side));
  }
  for (; side > 1; side /= 2) {
    std::vector<Vec2> coarser(ranges_.back().size() / 4, {Bounds::far, -Bounds::far});
    for (std::int32_t at = 0; at < side * side; ++at) {
      Vec2& range = coarser[at / side / 2 * (side / 2) + at % side / 2];
      range = joined_range(range, ranges_.back()[at]);
    }
    ranges_.push_back(std::move(coarser));
  }
}

Vec2 GroundMaps::range_of(std::int32_t x, std::int32_t z, std::int32_t side) const {
  side = std::max(side, terrain_chunk_side);
  const int level = std::countr_zero(static_cast<std::uint32_t>(side / terrain_chunk_side));
  return ranges_[level][z / side * (field_->cells() / side) + x / side];
}

Vec2 GroundMaps::range_within(Vec2 low, Vec2 high) const {
  const auto chunk = [&](float place) {
    const auto last = static_cast<float>(field_->cells() - 1);
    return static_cast<std::int32_t>(std::clamp(place / field_->cell_size(), 0.0F, last)) /
           terrain_chunk_side;
  };
  const std::int32_t across = field_->cells() / terrain_chunk_side;
  Vec2 range{Bounds::far, -Bounds::far};
  for (std::int32_t z = chunk(low.y); z <= chunk(high.y); ++z) {
    for (std::int32_t x = chunk(low.x); x <= chunk(high.x); ++x) {
      range = joined_range(range, ranges_[0][z * across + x]);
    }
  }
  return range;
}

}  // namespace orrery::detail
