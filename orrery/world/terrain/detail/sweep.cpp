// The part of HeightField that follows rays and moving boxes.

#include <orrery/world/terrain/height_field.hpp>

#include <cmath>

namespace orrery {
namespace {

/// Goes down a quadtree that is not stored, into the nearer quarters first.
class CellSweep {
 public:
  CellSweep(const HeightField& field, const Bounds& box, Vec3 way, HeightField::CellVisitor visit)
      : field_(field), start_(box.center()), way_(way), visit_(visit) {
    const float slack = 1e-3F + 1e-6F * (length(start_) + field.form().size);
    reach_ = box.half_extents() + Vec3{slack, slack, slack};
  }

  void run() {
    const auto span = [&](float Vec3::* axis) {
      const auto cell = [&](float place) {
        const auto last = static_cast<float>(field_.cells() - 1);
        return static_cast<std::int32_t>(std::fmin(std::fmax(field_.to_grid(place), 0.0F), last));
      };
      return std::pair(cell(start_.*axis + std::min(way_.*axis, 0.0F) - reach_.*axis),
                       cell(start_.*axis + std::max(way_.*axis, 0.0F) + reach_.*axis));
    };
    const auto [left, right] = span(&Vec3::x);
    const auto [top, bottom] = span(&Vec3::z);
    // Most are short, and need not start from the root.
    std::int32_t side = 1;
    while (side * 4 <= std::max(right - left, bottom - top)) {
      side *= 2;
    }
    for (std::int32_t row = 0; row <= bottom / side - top / side; ++row) {
      for (std::int32_t column = 0; column <= right / side - left / side; ++column) {
        descend((way_.x < 0 ? right / side - column : left / side + column) * side,
                (way_.z < 0 ? bottom / side - row : top / side + row) * side, side,
                {field_.bounds().low.y, field_.bounds().high.y});
      }
    }
  }

 private:
  [[nodiscard]] bool meets(std::int32_t x, std::int32_t z, std::int32_t side, Vec2 heights) const {
    const auto place = [&](std::int32_t point) {
      return static_cast<float>(point) * field_.cell_size() - field_.form().size / 2;
    };
    const Vec3 low = Vec3{place(x), heights.x, place(z)} - reach_ - start_;
    const Vec3 high = Vec3{place(x + side), heights.y, place(z + side)} + reach_ - start_;
    float enters = 0;
    float leaves = limit_;
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      if (way_.*axis != 0) {
        const float a = low.*axis / way_.*axis;
        const float b = high.*axis / way_.*axis;
        enters = std::max(enters, std::min(a, b));
        leaves = std::min(leaves, std::max(a, b));
      } else if (low.*axis > 0 || high.*axis < 0) {
        return false;
      }
    }
    return enters <= leaves;
  }

  void descend(std::int32_t x, std::int32_t z, std::int32_t side, Vec2 heights) {
    if (!meets(x, z, side, heights)) {
      return;
    }
    if (side == 1) {
      const auto [low, high] = std::minmax({field_.height(x, z), field_.height(x + 1, z),
                                            field_.height(x, z + 1), field_.height(x + 1, z + 1)});
      if (meets(x, z, 1, {low, high})) {
        limit_ = std::min(limit_, visit_(x, z));
      }
      return;
    }
    if (side == terrain_chunk_side) {
      heights = field_.range_of_cells(x / side, z / side);
    }
    const std::int32_t half = side / 2;
    const std::int32_t nearest = (way_.x < 0 ? 1 : 0) | (way_.z < 0 ? 2 : 0);
    for (std::int32_t turn = 0; turn < 4; ++turn) {
      const std::int32_t quarter = turn ^ nearest;
      descend(x + quarter % 2 * half, z + quarter / 2 * half, half, heights);
    }
  }

  const HeightField& field_;
  Vec3 start_;
  Vec3 way_;
  Vec3 reach_;
  HeightField::CellVisitor visit_;
  float limit_ = 1;
};

/// In doubles, and with a margin, so that no ray slips between two triangles.
std::optional<float> fraction_to(const HeightField& field, GroundTriangle triangle, Vec3 origin,
                                 Vec3 way, bool from_below) {
  const auto [a, b, c] = field.corners(triangle);
  const double width = double{c.x} - a.x;
  const double depth = double{b.z} - a.z;
  const bool second = triangle.half == 1;
  const double rise_x = (double{c.y} - (second ? a.y : b.y)) / width;
  const double rise_z = (double{b.y} - (second ? c.y : a.y)) / depth;
  const double x = double{origin.x} - a.x;
  const double z = double{origin.z} - a.z;
  const double above = double{origin.y} - a.y - rise_x * x - rise_z * z;
  const double closing = rise_x * way.x + rise_z * way.z - way.y;
  if (closing == 0 || (closing < 0 && !from_below)) {
    return {};
  }
  const double fraction = above / closing;
  const double across = (x + way.x * fraction) / width;
  const double down = (z + way.z * fraction) / depth;
  const double more = second ? across : down;
  const double less = second ? down : across;
  constexpr double margin = 1e-6;
  const bool inside = less >= -margin && more >= less - margin && more <= 1 + margin;
  return inside && fraction >= 0 && fraction <= 1 ? std::optional(static_cast<float>(fraction))
                                                  : std::nullopt;
}

}  // namespace

void HeightField::each_cell_along(const Bounds& box, Vec3 way, CellVisitor visit) const {
  if (is_finite(box.half_extents()) && is_finite(box.center()) && is_finite(way)) {
    CellSweep(*this, box, way, visit).run();
  }
}

std::optional<GroundHit> HeightField::raycast(Vec3 origin, Vec3 way, bool from_below) const {
  std::optional<GroundHit> nearest;
  each_cell_along({origin, origin}, way, [&](std::int32_t x, std::int32_t z) {
    for (const GroundTriangle triangle : {GroundTriangle{x, z, 0}, GroundTriangle{x, z, 1}}) {
      const std::optional<float> fraction = fraction_to(*this, triangle, origin, way, from_below);
      if (fraction && (!nearest || *fraction < nearest->fraction)) {
        nearest = {triangle, *fraction};
      }
    }
    return nearest ? nearest->fraction : 1;
  });
  return nearest;
}

}  // namespace orrery
