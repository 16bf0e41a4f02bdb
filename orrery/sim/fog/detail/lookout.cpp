#include <orrery/sim/fog/detail/lookout.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/projectile.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>

#include <cmath>

namespace orrery::fog {
namespace {

float inner(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}

}  // namespace

Entity fog_entity(const WorldView& world) {
  const std::vector<Entity> all = Query<With<FogOfWar>>(world).entities();
  return all.empty() ? Entity() : std::ranges::min(all);
}

std::vector<Entity> concealable(const WorldView& world) {
  std::vector<Entity> all = Query<With<Team>, With<Transform>, Without<Landmark>>(world).entities();
  using Loose = Without<Team>;
  all.append_range(
      Query<With<Health>, With<Transform>, Loose, Without<Landmark>>(world).entities());
  all.append_range(
      Query<With<Projectile>, Loose, Without<Health>, Without<Landmark>>(world).entities());
  std::ranges::sort(all);
  return all;
}

bool Lookout::Screen::blocks(Vec2 eye, Vec2 point) const {
  const auto local = [&](Vec2 place) {
    const Vec2 offset = place - center;
    return Vec2{inner(offset, across), inner(offset, {-across.y, across.x})};
  };
  if (std::min(eye.x, point.x) > center.x + reach || std::max(eye.x, point.x) < center.x - reach ||
      std::min(eye.y, point.y) > center.y + reach || std::max(eye.y, point.y) < center.y - reach) {
    return false;
  }
  const Vec2 from = local(eye);
  const Vec2 way = local(point) - from;
  // An eye that is inside sees out.
  if (radius > 0) {
    const float along =
        std::clamp(-inner(from, way) / std::max(inner(way, way), 1e-12F), 0.0F, 1.0F);
    return length(from) > radius && length(from + way * along) < radius;
  }
  float enter = -HUGE_VALF;
  float leave = HUGE_VALF;
  for (const auto [start, step, half] :
       {std::array{from.x, way.x, half_extents.x}, std::array{from.y, way.y, half_extents.y}}) {
    if (step != 0) {
      enter = std::max(enter, (std::copysign(half, -step) - start) / step);
      leave = std::min(leave, (std::copysign(half, step) - start) / step);
    } else if (math::abs(start) >= half) {
      return false;
    }
  }
  return enter > 0 && enter < std::min(leave, 1.0F);
}

Lookout::Lookout(const WorldView& world)
    : world_(world), fog_entity_(fog_entity(world)), fog_(*world.get<FogOfWar>(fog_entity_)) {
  Query<const Vision>(world).each([&](Entity entity, const Vision& vision) {
    const SharedString team = team_of(world, entity);
    const Vec3 place = world_position(world, entity);
    if (team.empty() || !is_finite(place) || !(vision.range > 0) || !is_living(world, entity)) {
      return;
    }
    const auto number =
        std::ranges::lower_bound(teams_, team.view(), {}, &SharedString::view) - teams_.begin();
    if (number == std::ssize(teams_) || teams_[number] != team) {
      teams_.insert(teams_.begin() + number, team);
      eyes_.emplace(eyes_.begin() + number);
    }
    eyes_[number].push_back({on_ground(place), vision});
    longest_range_ = std::max(longest_range_, vision.range);
  });
  for (std::vector<Eye>& eyes : eyes_) {
    std::ranges::sort(eyes, {}, [](const Eye& eye) { return eye.place.x; });
  }
  Query<const Cover, const WorldTransform>(world).each(
      [&](const Cover& cover, const WorldTransform& placed) {
        const Vec2 across = on_ground(placed.matrix.x);
        const Vec2 scale{length(across),
                         length(on_ground(fog_.flat ? placed.matrix.y : placed.matrix.z))};
        const Vec2 half{cover.half_extents.x * scale.x, cover.half_extents.y * scale.y};
        const float radius = cover.radius * std::max(scale.x, scale.y);
        if (scale.x > 0) {
          screens_.push_back({on_ground(placed.matrix.origin), across * (1 / scale.x), half, radius,
                              radius > 0 ? radius : length(half)});
        }
      });
}

bool Lookout::sees(const SharedString& team, Entity entity) const {
  return are_allied(world_, team, team_of(world_, entity)) ||
         sees(team, world_position(world_, entity));
}

bool Lookout::sees(const SharedString& team, Vec3 place) const {
  const Vec2 point = on_ground(place);
  for (std::size_t number = 0; number < teams_.size(); ++number) {
    const std::vector<Eye>& eyes = eyes_[number];
    auto eye = are_allied(world_, team, teams_[number])
                   ? std::ranges::lower_bound(eyes, point.x - longest_range_, {},
                                              [](const Eye& one) { return one.place.x; })
                   : eyes.end();
    for (; eye != eyes.end() && eye->place.x <= point.x + longest_range_; ++eye) {
      const auto blocks = [&](const Screen& screen) { return screen.blocks(eye->place, point); };
      if (length(point - eye->place) <= eye->vision.range &&
          (eye->vision.over_cover || std::ranges::none_of(screens_, blocks))) {
        return true;
      }
    }
  }
  return false;
}

void Lookout::light_around(const Eye& eye, Overlay::Shroud& shroud) const {
  const float range = eye.vision.range;
  std::vector<Screen> near;
  std::ranges::copy_if(screens_, std::back_inserter(near), [&](const Screen& screen) {
    return !eye.vision.over_cover && length(screen.center - eye.place) < range + screen.reach;
  });
  const std::size_t rows = shroud.light.size() / shroud.columns;
  const auto cell = [&](float offset, std::size_t count) {
    return static_cast<std::size_t>(
        std::clamp(offset / shroud.cell_size, 0.0F, static_cast<float>(count)));
  };
  const Vec2 from = eye.place - shroud.low;
  const float dark = 255 * (1 - fog_.darkness);
  for (std::size_t row = cell(from.y - range, rows);
       row < cell(from.y + range + shroud.cell_size, rows); ++row) {
    for (std::size_t column = cell(from.x - range, shroud.columns);
         column < cell(from.x + range + shroud.cell_size, shroud.columns); ++column) {
      const Vec2 point =
          shroud.low + Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} *
                           shroud.cell_size;
      // The rim fades over two cells, so that it glides as the eye moves.
      const float part = std::clamp(
          (range - length(point - eye.place)) / (2 * shroud.cell_size) + 0.25F, 0.0F, 1.0F);
      const auto level = static_cast<std::uint8_t>(lerp(dark, 255, part));
      std::uint8_t& light = shroud.light[row * shroud.columns + column];
      if (level > light && std::ranges::none_of(near, [&](const Screen& screen) {
            return screen.blocks(eye.place, point);
          })) {
        light = level;
      }
    }
  }
}

Overlay::Shroud Lookout::shroud_for(const SharedString& team) const {
  constexpr float most_cells = 512;
  const float size = std::max({fog_.cell_size, 2 * fog_.half_extents.x / most_cells,
                               2 * fog_.half_extents.y / most_cells, 0.01F});
  const auto cells = [&](float half) {
    return static_cast<std::uint32_t>(std::clamp(std::ceil(2 * half / size), 1.0F, most_cells));
  };
  Overlay::Shroud shroud{on_ground(world_position(world_, fog_entity_)) - fog_.half_extents, size,
                         cells(fog_.half_extents.x), fog_.flat};
  shroud.light.assign(std::size_t{shroud.columns} * cells(fog_.half_extents.y),
                      static_cast<std::uint8_t>(255 * (1 - fog_.darkness)));
  for (std::size_t number = 0; number < teams_.size(); ++number) {
    for (const Eye& eye : are_allied(world_, team, teams_[number]) ? std::span(eyes_[number])
                                                                   : std::span<const Eye>()) {
      light_around(eye, shroud);
    }
  }
  return shroud;
}

}  // namespace orrery::fog
