#include <orrery/sim/nav/detail/crowd.hpp>

namespace orrery::nav {
namespace {

/// How wide a gap two agents notice each other across, in their mean radii.
constexpr float notice = 3.5F;

unsigned one_if(bool condition) {
  return condition ? 1 : 0;
}

Vec3 to_the_right(Vec3 way) {
  return {-way.z, 0, way.x};
}

}  // namespace

void Crowd::sort(std::span<const Presence> all) {
  float widest = 0.01F;
  for (const Presence& one : all) {
    widest = std::max(widest, one.radius);
  }
  per_metre_ = 1 / (widest * (2 + notice));
  for (shift_ = 2; std::size_t{1} << 2 * shift_ < all.size();) {
    ++shift_;
  }
  mask_ = (1U << shift_) - 1;
  // Each square's count is put two places on, so that filling leaves its start one place on.
  ends_.assign((std::size_t{1} << 2 * shift_) + 2, 0);
  squares_.resize(all.size());
  for (std::size_t at = 0; at < all.size(); ++at) {
    const Vec3 place = all[at].position * per_metre_;
    squares_[at] = square_of(whole_below(place.x), whole_below(place.z));
    ends_[squares_[at] + 2] += all[at].radius > 0 ? 1 : 0;
  }
  for (std::size_t square = 1; square < ends_.size(); ++square) {
    ends_[square] += ends_[square - 1];
  }
  sorted_.resize(ends_.back());
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (all[at].radius > 0) {
      sorted_[ends_[squares_[at] + 1]++] = all[at];
    }
  }
}

void Crowd::find_neighbours(const Presence& own, Neighbours& found) const {
  std::size_t count = 0;
  // In a crush, the nearest are kept.
  const auto thin_out = [&] {
    std::ranges::sort(std::span(found.all).first(count), {}, [&](const Presence* other) {
      const Vec3 off = other->position - own.position;
      return std::pair(dot(off, off), other->index);
    });
    count = Neighbours::most;
  };
  // Whether one is near is too hard to predict to branch on.
  const auto scan = [&](std::uint32_t first, std::uint32_t last) {
    for (const Presence& other :
         std::span(sorted_.data() + ends_[first], sorted_.data() + ends_[last + 1])) {
      const Vec3 off = other.position - own.position;
      const float both = own.radius + other.radius;
      const float reach = both * (1 + notice / 2);
      found.all[count] = &other;
      count += one_if(off.x * off.x + off.z * off.z <= reach * reach) &
               one_if(other.index != own.index) & one_if(math::abs(off.y) <= 2 * both);
      if (count == Neighbours::room) [[unlikely]] {
        thin_out();
      }
    }
  };
  const int x = whole_below(own.position.x * per_metre_);
  const int z = whole_below(own.position.z * per_metre_);
  for (int row = z - 1; row <= z + 1; ++row) {
    const std::uint32_t first = square_of(x - 1, row);
    const std::uint32_t last = square_of(x + 1, row);
    if (first < last) {
      scan(first, last);
    } else {
      scan(first, square_of(-1, row));
      scan(square_of(0, row), last);
    }
  }
  if (count > Neighbours::most) {
    thin_out();
  }
  found.count = count;
  unsigned standing = 0;
  unsigned touching = 0;
  for (const Presence* other : found.view()) {
    const Vec3 off = level(other->position - own.position);
    const float both = own.radius + other->radius;
    standing |= other->standing;
    touching |= one_if(dot(off, off) < both * both);
  }
  found.any_standing = standing != 0;
  found.any_touching = touching != 0;
}

Vec3 way_round(const Presence& own, const Neighbours& near, Vec3 way, float reach, float side,
               std::uint32_t ignored, bool shoving) {
  for (std::size_t turn = 0; near.any_standing && turn < 6; ++turn) {
    const Vec3 before = way;
    for (const Presence* other : near.view()) {
      if (other->standing == 0 || other->index == ignored || (shoving && other->immovable == 0)) {
        continue;
      }
      const Vec3 off = level(other->position - own.position);
      const float room = (own.radius + other->radius) * 1.05F;
      const float ahead = dot(off, way);
      const float aside = dot(off, to_the_right(way));
      const float half_chord = room * room * 0.98F - aside * aside;
      if (ahead <= 0.01F * room || half_chord <= 0 || ahead - math::sqrt(half_chord) > reach) {
        continue;
      }
      const float apart = length(off);
      const float sine = std::min(room / apart, 1.0F);
      way = (off * math::sqrt(1 - sine * sine) + to_the_right(off) * (sine * side)) / apart;
    }
    if (way == before) {
      break;
    }
  }
  return way;
}

Vec3 side_step(const Presence& own, const Neighbours& near, Vec3 velocity) {
  Vec3 sum;
  for (const Presence* other : near.view()) {
    const Vec3 off = level(other->position - own.position);
    const Vec3 closing = velocity - Vec3{other->velocity.x, 0, other->velocity.y};
    const float approach = dot(off, closing);
    const float rate = dot(closing, closing);
    const float room = (own.radius + other->radius) * 1.15F;
    const float across = dot(off, to_the_right(closing));
    // They will come too near within a second. Those who come from behind do the avoiding.
    if (std::min(std::min(approach, rate - approach),
                 std::min(dot(off, velocity), room * room * rate - across * across)) > 0 &&
        other->standing == 0) {
      const float per_speed = 1 / math::sqrt(rate);
      const float miss = across * per_speed;
      // Two who meet head on both keep to their right.
      const float side = miss < room * 0.15F ? 1 : -1;
      sum += to_the_right(closing) *
             (per_speed * side * (room + side * miss) * std::min(rate / approach, 5.0F));
    }
  }
  return sum;
}

Vec3 jostle(const Presence& own, const Neighbours& near, Vec3 step, bool shoving) {
  const auto give = [](const Presence& one) {
    return one.immovable != 0 ? 0 : one.standing != 0 ? 0.5F : 1.0F;
  };
  if (!near.any_touching) {
    return step;
  }
  Vec3 push;
  for (const Presence* other : near.view()) {
    const Vec3 off = level(own.position - other->position);
    const float room = own.radius + other->radius;
    if (dot(off, off) >= room * room * 0.98F) {
      continue;
    }
    // Two in one place part along a line that follows from who they are.
    const float turn = static_cast<float>((own.index ^ other->index) * 37 % 64) / 16 - 2;
    const Vec3 out =
        normalize(off, normalize(Vec3{turn, 0, 1}) * (own.index < other->index ? 1.0F : -1.0F));
    const float overlap = room - length(off);
    const float into = std::min(dot(step, out), 0.0F);
    const float brake = shoving && other->standing != 0 ? 0 : std::min(overlap * 3 / room, 1.0F);
    step -= out * (into * (other->immovable != 0 ? 1 : brake));
    if (own.immovable == 0) {
      push += out * (overlap * 0.5F * give(own) / (give(own) + give(*other)));
    }
  }
  const float size = length(push);
  const float most = own.radius / 4;
  return step + (size > most ? push * (most / size) : push);
}

}  // namespace orrery::nav
