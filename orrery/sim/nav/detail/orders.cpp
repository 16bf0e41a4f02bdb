// From an agent's order to its path and its status.

#include <orrery/base/core/random.hpp>
#include <orrery/sim/nav/detail/atlas.hpp>
#include <orrery/sim/nav/detail/route.hpp>
#include <orrery/sim/nav/detail/walker.hpp>

namespace orrery::nav {
namespace {

/// For an order to flee or to wander that does not say how far.
constexpr float usual_range = 10;

}  // namespace

void Walker::set_status(NavStatus status) {
  news_ |= std::exchange(progress_.status, status) != status;
}

void Walker::finish(NavStatus status) {
  set_status(status);
  progress_.path = {};
  progress_.next = 0;
  progress_.side = 0;
  progress_.stuck = 0;
  progress_.least = 0;
  progress_.stalled = 0;
}

void Walker::plan(Vec3 goal) {
  std::vector<NavCorner> corners;
  progress_.complete = surface_ == nullptr;
  if (surface_ == nullptr) {
    corners.push_back({{goal.x, position_.y, goal.z}});
  } else if (spot_) {
    std::vector<float> storage;
    const bool roams = agent_.order == NavOrder::wander;
    const Route route =
        find_route(*surface_, spot_, goal,
                   {costs_for(*surface_, agent_, storage), roams ? 0 : agent_.within,
                    agent_.flow && agent_.order == NavOrder::go});
    corners.reserve(route.points.size() - 1);
    for (const Waypoint& point : std::span(route.points).subspan(1)) {
      corners.push_back({outward(point.spot.position), point.link});
    }
    progress_.complete = route.complete || roams;
  }
  progress_.path = std::move(corners);
  progress_.next = 0;
  progress_.goal = outward(goal);
  progress_.surface = surface_ != nullptr ? surface_->signature : 0;
  ++progress_.plans;
  measure_tail();
  set_status(progress_.complete ? NavStatus::moving : NavStatus::unreachable);
}

bool Walker::path_holds(std::size_t legs) const {
  Spot at = spot_;
  for (std::size_t next = progress_.next; at && next < progress_.path.size() && legs > 0;
       ++next, --legs) {
    const Vec3 point = corner(next);
    if (const Entity link = progress_.path[next].link) {
      at = std::ranges::contains(surface_->links, link, &BakedLink::entity) ? surface_->under(point)
                                                                            : Spot();
    } else {
      at = surface_->trace(at, point).end;
      // A leg may graze the corner that it ends at.
      if (surface_->gap(at.position, point) > surface_->cell_size * 0.75F) {
        return false;
      }
      at = surface_->under(point, at.patch);
    }
  }
  return static_cast<bool>(at);
}

bool Walker::is_there(Vec3 goal) const {
  const Vec3 off = goal - position_;
  const bool flat = surface_ != nullptr && surface_->upright;
  if (length(flat ? level(off) : off) <= agent_.within) {
    return true;
  }
  const float touching = agent_.radius + quarry_.radius;
  return agent_.order == NavOrder::follow && length(level(off)) <= touching * 1.1F &&
         (flat || math::abs(off.y) <= 4 * touching);
}

/// Whether it touches one who has arrived with the same order, or who stands on the goal,
/// and gets no nearer.
bool Walker::meets_those_there() const {
  // While it still gains ground it goes on round them, or they would stop in single file.
  const Vec3 way = normalize(level(corner(progress_.next) - position_));
  if (dot(inward(progress_.velocity), way) > 0.05F * agent_.speed) {
    return false;
  }
  const Vec3 end = corner(progress_.path.size() - 1);
  return std::ranges::any_of(near_.view(), [&](const Presence* other) {
    const float room = own_.radius + other->radius;
    return other->standing != 0 && length(level(other->position - position_)) < room * 1.15F &&
           (other->settled == (progress_.order & settled_mask) ||
            length(other->position - end) < room * 1.1F) &&
           (surface_ == nullptr || !spot_ || surface_->trace(spot_, other->position).wall < 0);
  });
}

void Walker::pursue(Vec3 goal, bool fresh) {
  const bool follows = agent_.order == NavOrder::follow;
  if (!follows && !fresh && progress_.status == NavStatus::arrived) {
    return;
  }
  if (is_there(goal)) {
    // It has not come to the end of a path, so it sets out again as soon as it is too far.
    progress_.complete = false;
    finish(NavStatus::arrived);
    return;
  }
  const bool arrived = progress_.status == NavStatus::arrived;
  const float drift = follows ? length(goal - inward(progress_.goal)) : 0;
  bool again = fresh || (arrived && !progress_.complete) ||
               (follows && drift > std::max(length(goal - position_) / 8, agent_.radius / 4));
  if (!again && !arrived && surface_ != nullptr && is_due(4)) {
    if (progress_.surface != surface_->signature) {
      again = !progress_.complete || !path_holds(SIZE_MAX);
      progress_.surface = surface_->signature;
    } else if (has_path() && is_due(8)) {
      again = (std::exchange(progress_.scraped, false) && !path_holds(1)) ||
              (progress_.stuck > 0.5F && is_due(64));
    }
  }
  if (again) {
    progress_.least = drift > agent_.radius / 4 ? 0 : progress_.least;
    plan(goal);
  }
  if (!follows && has_path() && near_.any_standing && meets_those_there()) {
    finish(progress_.complete ? NavStatus::arrived : NavStatus::unreachable);
  }
}

void Walker::flee(bool fresh) {
  const Vec3 threat = inward(agent_.target ? quarry_.position : agent_.destination);
  const float safe = agent_.within > 0 ? agent_.within : usual_range;
  const float apart = length(level(position_ - threat));
  if (quarry_.radius < 0 || apart >= safe) {
    finish(NavStatus::arrived);
    return;
  }
  if (!fresh && !is_due(16) && (has_path() || progress_.status == NavStatus::unreachable)) {
    return;
  }
  std::vector<float> storage;
  Vec3 way = normalize(level(position_ - threat), {1, 0, 0});
  Vec3 best = position_;
  float farthest = apart + agent_.radius / 4;
  for (int turn = 0; turn < 12; ++turn) {
    const Vec3 wanted = position_ + way * (safe - apart + 2 * agent_.radius);
    const Vec3 end =
        spot_ ? surface_->trace(spot_, wanted, costs_for(*surface_, agent_, storage)).end.position
        : surface_ == nullptr ? wanted
                              : position_;
    // It does not run past the threat.
    const float reach = length(level(end - threat));
    if (reach > farthest && dot(way, threat - position_) < apart * 0.6F) {
      farthest = reach;
      best = end;
    }
    way = {way.x * 0.8660254F - way.z * 0.5F, 0, way.x * 0.5F + way.z * 0.8660254F};
  }
  progress_.goal = outward(best);
  progress_.complete = false;
  progress_.next = 0;
  progress_.path =
      best != position_ ? SharedArray<NavCorner>{{progress_.goal}} : SharedArray<NavCorner>();
  ++progress_.plans;
  measure_tail();
  set_status(has_path() ? NavStatus::moving : NavStatus::unreachable);
}

void Walker::wander(bool fresh) {
  if (fresh || (is_due(16) && (!has_path() || progress_.stuck > 0.5F ||
                               (surface_ != nullptr && std::exchange(progress_.scraped, false) &&
                                !path_holds(1))))) {
    Random random{hash_combine(hash_combine(setting_.seed, setting_.tick), own_.index)};
    const float angle = random.range(0, 2 * math::pi_f);
    const float reach =
        (agent_.within > 0 ? agent_.within : usual_range) * math::sqrt(random.range(0, 1));
    plan(inward(agent_.destination) + Vec3{math::cos(angle), 0, math::sin(angle)} * reach);
  }
}

void Walker::think() {
  const std::uint32_t key = order_key(agent_);
  const bool fresh = std::exchange(progress_.order, key) != key;
  if (fresh) {
    finish(agent_.order == NavOrder::stop ? NavStatus::idle : NavStatus::moving);
  }
  if (agent_.order == NavOrder::go) {
    pursue(inward(agent_.destination), fresh);
  } else if (agent_.order == NavOrder::follow && quarry_.radius < 0) {
    finish(NavStatus::unreachable);
  } else if (agent_.order == NavOrder::follow) {
    pursue(inward(quarry_.position), fresh);
  } else if (agent_.order == NavOrder::flee) {
    flee(fresh);
  } else if (agent_.order == NavOrder::wander) {
    wander(fresh);
  }
  if (surface_ != nullptr && !has_path() && progress_.status != NavStatus::unreachable) {
    progress_.surface = surface_->signature;
  }
}

}  // namespace orrery::nav
