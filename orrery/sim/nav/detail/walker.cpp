// From an agent's path to its next place.

#include <orrery/sim/nav/detail/route.hpp>
#include <orrery/sim/nav/detail/walker.hpp>

namespace orrery::nav {
namespace {

Vec3 no_longer_than(Vec3 vector, float most) {
  const float squared = dot(vector, vector);
  return squared > most * most ? vector * (most / math::sqrt(squared)) : vector;
}

}  // namespace

Walker::Walker(const Setting& setting, const Surface* surface, const NavAgent& agent,
               const Presence& own, const Quarry& quarry, NavProgress& progress)
    : setting_(setting),
      surface_(surface),
      agent_(agent),
      own_(own),
      quarry_(quarry),
      progress_(progress),
      position_(own.position) {}

bool Walker::rests(const Setting& setting, const Surface* surface, const NavAgent& agent,
                   const Presence& own, const Quarry& quarry, const NavProgress& progress) {
  if (progress.velocity != Vec3() || progress.crossed >= 0) {
    return false;
  }
  if (agent.halted) {
    return true;
  }
  if (!progress.path.empty() || progress.order != order_key(agent) ||
      (agent.order != NavOrder::stop && agent.order != NavOrder::go && quarry.radius >= 0) ||
      (agent.order != NavOrder::stop && progress.status == NavStatus::moving) ||
      (surface != nullptr && progress.surface != surface->signature)) {
    return false;
  }
  if (agent.order == NavOrder::follow && progress.status != NavStatus::unreachable) {
    return false;
  }
  Neighbours near;
  if (own.radius > 0 && own.immovable == 0) {
    setting.crowd.find_neighbours(own, near);
  }
  return jostle(own, near, {}) == Vec3();
}

void Walker::measure_tail() {
  progress_.tail = 0;
  for (std::size_t next = progress_.next + 1; next < progress_.path.size(); ++next) {
    progress_.tail += length(level(corner(next) - corner(next - 1)));
  }
}

/// Steering cannot clear two who meet in a narrow way, nor one who circles. So one who gets no
/// nearer for long ignores, for a few steps, all who can be moved.
void Walker::mind_headway() {
  const float radius = agent_.radius;
  const float stride = agent_.speed * setting_.step;
  const float left = std::min(way_left_ + progress_.tail, endless);
  const bool waits_its_turn = agent_.order == NavOrder::follow && left < 8 * radius;
  if (progress_.stalled < 0) {
    progress_.stalled = std::min(progress_.stalled + stride, 0.0F);
    progress_.least = left;
    const auto kept =
        std::ranges::remove_if(std::span(near_.all).first(near_.count),
                               [](const Presence* one) { return one->immovable == 0; });
    near_.count -= kept.size();
  } else if (left < progress_.least - radius || left > progress_.least + 20 * radius ||
             progress_.least == 0 || waits_its_turn) {
    progress_.least = left;
    progress_.stalled = 0;
  } else {
    progress_.stalled = progress_.stalled < 20 * radius ? progress_.stalled + stride : -5 * radius;
  }
}

void Walker::pass_corner() {
  ++progress_.next;
  measure_tail();
  if (!has_path()) {
    const bool ends = agent_.order == NavOrder::go || agent_.order == NavOrder::follow;
    finish(ends && progress_.complete ? NavStatus::arrived : progress_.status);
  } else if (const Entity link = progress_.path[progress_.next].link; link && surface_ != nullptr) {
    const auto found = std::ranges::find(surface_->links, link, &BakedLink::entity);
    if (found == surface_->links.end()) {
      plan(inward(progress_.goal));
      return;
    }
    progress_.crossed = 0;
    progress_.jumping = found->link.kind == NavLinkKind::jump;
    link_taken_ = link;
  }
}

void Walker::cross_link() {
  const Vec3 from = corner(progress_.next - 1);
  const Vec3 to = corner(progress_.next);
  const float span = std::max(length(to - from), 1e-3F);
  const float done = std::min(progress_.crossed + agent_.speed * setting_.step / span, 1.0F);
  const bool flat = surface_ != nullptr && surface_->upright;
  Vec3 next = lerp(from, to, done);
  if (flat) {
    next.y = position_.y;
  } else if (progress_.jumping) {
    next.y += (span + 2 * math::abs(to.y - from.y)) * 0.8F * done * (1 - done);
  }
  progress_.velocity = outward(next - position_) / setting_.step;
  progress_.crossed = done < 1 ? done : -1;
  progress_.jumping &= done < 1;
  position_ = next;
  heading_ = level(to - from);
  on_link_ = true;
  if (done >= 1) {
    progress_.velocity = outward(no_longer_than(level(inward(progress_.velocity)), agent_.speed));
    spot_ = surface_ != nullptr ? footing(*surface_, position_) : Spot();
    pass_corner();
  }
}

/// The velocity that it would like.
Vec3 Walker::follow_path() {
  const float stride = agent_.speed * setting_.step;
  while (has_path() && progress_.crossed < 0) {
    const Vec3 off = level(corner(progress_.next) - position_);
    const float way_left = way_left_ = length(off);
    const bool last = progress_.next + 1 == progress_.path.size();
    const bool stops = last || progress_.path[progress_.next + 1].link;
    bool passed = way_left_ <= (last    ? agent_.radius / 20
                                : stops ? std::max(stride, agent_.radius / 2)
                                        : 1e-3F);
    // A crowd cannot all touch one corner, so it is enough to see the next from near it.
    if (!passed && !stops && spot_ &&
        (way_left_ < stride ||
         (is_due(4) &&
          (progress_.side != 0 || way_left_ < agent_.radius * (near_.count > 0 ? 4.0F : 1.0F))))) {
      const Vec3 next = corner(progress_.next + 1);
      const Trace sight = surface_->trace(spot_, next, surface_->costs);
      passed = sight.wall < 0 && math::abs(sight.end.position.y - next.y) <= surface_->climb;
    }
    if (!passed) {
      float speed = way_left < stride ? way_left / setting_.step : agent_.speed;
      if (const float braking = 1.5F * agent_.acceleration * way_left;
          braking < speed * speed && braking > 0 && last) {
        speed = math::sqrt(braking);
      }
      way_left_ -= last && agent_.order != NavOrder::wander && agent_.order != NavOrder::flee
                       ? agent_.within
                       : 0;
      return way_left > 0 ? off * (speed / way_left) : Vec3();
    }
    const std::uint32_t plans = progress_.plans;
    // A body may have fallen to the floor below its path.
    if (stops && spot_ &&
        math::abs(corner(progress_.next).y - spot_.position.y) > surface_->height) {
      plan(inward(progress_.goal));
    } else {
      pass_corner();
    }
    if (plans != progress_.plans) {
      break;
    }
  }
  return {};
}

Vec3 Walker::go_round(Vec3 wanted) {
  const float speed = length(wanted);
  const Vec3 way = wanted / speed;
  const std::uint32_t ignored = agent_.order == NavOrder::follow ? agent_.target.index : no_index;
  const auto round = [&](float side) {
    return way_round(own_, near_, way, way_left_, side, ignored, is_shoving());
  };
  const auto is_open = [&](Vec3 towards) {
    return !spot_ || surface_->trace(spot_, position_ + towards * own_.radius).wall < 0;
  };
  Vec3 chosen = round(progress_.side != 0 ? progress_.side : 1);
  if (chosen == way) {
    progress_.side = 0;
  } else if (progress_.side == 0 || !is_open(chosen)) {
    // It keeps to the side that it picks, which takes it round a whole row of them.
    // If a wall ends that side, there may be no way but through them.
    progress_.stuck += progress_.side != 0 ? 0.3F : 0;
    const Vec3 right = round(1);
    const Vec3 left = round(-1);
    const auto merit = [&](Vec3 towards) { return is_open(towards) ? dot(towards, way) : -2; };
    progress_.side = merit(right) >= merit(left) ? 1 : -1;
    chosen = std::max(merit(right), merit(left)) < -1 ? way : progress_.side > 0 ? right : left;
  }
  return chosen * speed;
}

Vec3 Walker::avoid(Vec3 wanted) {
  progress_.side = near_.any_standing ? progress_.side : 0;
  const Vec3 velocity = near_.any_standing ? go_round(wanted) : wanted;
  const Vec3 aside = side_step(own_, near_, velocity);
  if (aside == Vec3()) {
    return velocity;
  }
  const float speed = length(wanted);
  return no_longer_than(velocity + no_longer_than(aside, speed), speed);
}

void Walker::move(Vec3 wanted) {
  const float step = setting_.step;
  const bool eager = wanted != Vec3();
  const Vec3 steered = eager && agent_.order != NavOrder::drive ? avoid(wanted) : wanted;
  const Vec3 before = no_longer_than(level(inward(progress_.velocity)), agent_.speed);
  const bool at_once = agent_.acceleration == 0 || (!eager && agent_.order != NavOrder::drive) ||
                       way_left_ <= agent_.speed * step;
  const Vec3 velocity =
      at_once ? steered : before + no_longer_than(steered - before, agent_.acceleration * step);
  const Vec3 stride = jostle(own_, near_, velocity * step, is_shoving());
  heading_ = eager ? velocity : Vec3();
  Vec3 next = position_ + stride;
  if (astray_) {
    next = spot_ ? position_ + no_longer_than(spot_.position - position_,
                                              std::max(agent_.speed, 4 * agent_.radius) * step)
                 : position_;
  } else if (spot_ && !surface_->is_grid && surface_->patches[spot_.patch].even &&
             surface_->patches[spot_.patch].box.has(surface_->column_x(next.x),
                                                    surface_->column_z(next.z))) {
    progress_.patch = spot_.patch;
    next.y = stride != Vec3() ? spot_.position.y : next.y;
  } else if (surface_ != nullptr && stride != Vec3()) {
    Spot spot = surface_->slide(spot_, next);
    progress_.scraped |= level(spot.position) != level(next);
    if (surface_->is_grid) {
      // A goal or a corner may be nearer to a wall than that.
      const float margin = std::min(agent_.radius, 0.3F * surface_->cell_size);
      spot = way_left_ > 2 * margin ? surface_->keep_clear(spot, margin) : spot;
    }
    progress_.patch = spot.patch;
    next = {spot.position.x, surface_->ground(spot), spot.position.z};
  }
  next.y = surface_ != nullptr && surface_->upright ? position_.y : next.y;
  const Vec3 made = (next - position_) * (1 / step);
  const bool headway = !eager || dot(level(made), level(made)) > 0.09F * dot(wanted, wanted);
  progress_.stuck =
      headway ? std::max(progress_.stuck - step / 2, 0.0F) : std::min(progress_.stuck + step, 1.0F);
  progress_.velocity = outward(made);
  position_ = next;
}

void Walker::run() {
  if (agent_.halted && progress_.crossed < 0) {
    progress_.velocity = {};
    return;
  }
  if (progress_.crossed >= 0 && progress_.next > 0 && has_path()) {
    cross_link();
    progress_.going = has_path();
    return;
  }
  progress_.crossed = -1;
  if (surface_ != nullptr) {
    spot_ = surface_->under(position_, progress_.patch);
    astray_ = !spot_;
    spot_ = astray_ ? footing(*surface_, position_) : spot_;
  }
  if (own_.radius > 0) {
    setting_.crowd.find_neighbours(own_, near_);
  }
  think();
  const Vec3 wanted = agent_.order == NavOrder::drive
                          ? no_longer_than(level(inward(agent_.destination)), 1) * agent_.speed
                          : follow_path();
  if (progress_.crossed >= 0) {
    cross_link();
  } else {
    if (has_path()) {
      mind_headway();
    }
    move(wanted);
  }
  progress_.going = has_path();
}

}  // namespace orrery::nav
