#include <orrery/base/math/bounds.hpp>
#include <orrery/sim/mind/detail/surroundings.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>

#include <numeric>

namespace orrery::mind {

Surroundings::Surroundings(const WorldView& world, const Facts& facts, SightLines sight_lines,
                           bool flat)
    : lines(sight_lines), signals(world.events<Signal>()), flat_(flat) {
  const Query<const Noticeable, const WorldTransform> noticeable(world);
  things_.reserve(noticeable.count());
  noticeable.each([&](Entity entity, const Noticeable& look, const WorldTransform& placed) {
    if (!(length(placed.matrix.origin) < 2 * world_edge)) {
      return;
    }
    Thing thing{placed.matrix.origin, look.height, entity,
                look.visibility,      0,           static_cast<std::uint32_t>(shown_.size())};
    for (const auto& [name, value] : look.shows.members()) {
      const Shown& shown = shown_.emplace_back(
          logic::word_of(name.view()),
          value.as_boolean() ? 1 : static_cast<float>(std::clamp(value.as_number(), -1e30, 1e30)));
      thing.draw = std::max(thing.draw, shown.value != 0 ? facts[shown.fact].interest : 0);
      ++thing.shown_count;
    }
    thing.draw = look.salience * (1 + thing.draw);
    things_.push_back(thing);
  });
  sort_into_cells();
  Query<const Venue, const WorldTransform>(world).each(
      [&](Entity entity, const Venue& venue, const WorldTransform& placed) {
        areas_.push_back({entity, placed.matrix.origin, venue});
      });
  std::ranges::sort(areas_, {},
                    [](const Area& area) { return std::pair(area.venue.radius, area.entity); });
}

std::array<std::uint32_t, 2> Surroundings::cell_of(Vec2 point) const {
  const auto along = [&](float offset, std::uint32_t size) {
    const float cell = offset * cells_per_metre_;
    return cell > 0 ? static_cast<std::uint32_t>(std::min(cell, static_cast<float>(size - 1))) : 0;
  };
  return {along(point.x - low_.x, size_[0]), along(point.y - low_.y, size_[1])};
}

void Surroundings::sort_into_cells() {
  Bounds bounds;
  for (const Thing& thing : things_) {
    bounds.include(thing.position);
  }
  if (!things_.empty()) {
    // About two things to a cell, if they are spread evenly.
    low_ = on_ground(bounds.low);
    const Vec2 extent = on_ground(bounds.high) - low_;
    const auto count = static_cast<float>(things_.size());
    cells_per_metre_ = 1 / std::max({math::sqrt(2 * extent.x * extent.y / count),
                                     (extent.x + extent.y) / count, 1.0F});
    size_ = {static_cast<std::uint32_t>(extent.x * cells_per_metre_) + 1,
             static_cast<std::uint32_t>(extent.y * cells_per_metre_) + 1};
  }
  const auto number = [&](const Thing& thing) {
    const auto [column, row] = cell_of(on_ground(thing.position));
    return std::size_t{row} * size_[0] + column;
  };
  starts_.assign(std::size_t{size_[0]} * size_[1] + 2, 0);
  for (const Thing& thing : things_) {
    ++starts_[number(thing) + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<Thing> sorted(things_.size());
  for (const Thing& thing : things_) {
    sorted[starts_[number(thing) + 1]++] = thing;
  }
  things_ = std::move(sorted);
}

void Surroundings::near(Vec3 center, float radius,
                        FunctionRef<void(std::span<const Thing>)> visit) const {
  const auto [left, top] = cell_of(on_ground(center) - Vec2{radius, radius});
  const auto [right, bottom] = cell_of(on_ground(center) + Vec2{radius, radius});
  for (std::size_t row = top; row <= bottom; ++row) {
    visit({things_.data() + starts_[row * size_[0] + left],
           things_.data() + starts_[row * size_[0] + right + 1]});
  }
}

const Surroundings::Area* Surroundings::area_at(Vec3 point) const {
  const auto found = std::ranges::find_if(
      areas_, [&](const Area& area) { return length(area.center - point) <= area.venue.radius; });
  return found != areas_.end() ? &*found : nullptr;
}

}  // namespace orrery::mind
