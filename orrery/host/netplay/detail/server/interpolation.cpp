#include <orrery/host/netplay/detail/server/interpolation.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/pose/components.hpp>

namespace orrery::netplay {
namespace {

constexpr std::size_t most_worlds_kept = 128;

float part_between(std::uint64_t from, std::uint64_t to, std::uint64_t tick) {
  return static_cast<float>(tick - from) / static_cast<float>(to - from);
}

}  // namespace

void Interpolation::add(World& mirror, std::span<const Entity> moved) {
  const std::uint64_t tick = mirror.tick();
  const auto pose_in = [](const WorldView& world, Entity entity, std::uint64_t when) {
    return Pose{when, *world.get<Transform>(entity), world.get<WorldTransform>(entity)->teleports};
  };
  for (const Entity entity : moved) {
    if (!mirror.has<Transform>(entity)) {
      continue;
    }
    std::deque<Pose>& poses = poses_[entity];
    // It has stood still until now, for all that was known. It sets off from where it is shown.
    if (poses.empty() && !worlds_.empty() && worlds_.back().has<Transform>(entity)) {
      const std::size_t before =
          worlds_.size() - (worlds_.size() > 1 && worlds_.back().tick() == tick ? 2 : 1);
      poses.push_back(pose_in(worlds_.back(), entity, std::max(shown_, worlds_[before].tick())));
    }
    while (!poses.empty() && (poses.back().tick >= tick || poses.size() > most_worlds_kept)) {
      poses.pop_back();
    }
    poses.push_back(pose_in(mirror, entity, tick));
  }
  if (!worlds_.empty() && (worlds_.back().tick() == tick || worlds_.size() >= most_worlds_kept)) {
    worlds_.pop_back();
  }
  worlds_.push_back(mirror.snapshot());
}

Transform Interpolation::pose_at(const std::deque<Pose>& poses, std::uint64_t tick) {
  const Pose& from = poses[0];
  if (poses.size() == 1 || tick <= from.tick || poses[1].teleports != from.teleports) {
    return from.transform;
  }
  const Transform& to = poses[1].transform;
  const float part = part_between(from.tick, poses[1].tick, tick);
  return {lerp(from.transform.position, to.position, part),
          lerp(from.transform.rotation, to.rotation, part),
          lerp(from.transform.scale, to.scale, part)};
}

void Interpolation::blend_animations(World& view, std::uint64_t tick) const {
  if (worlds_.size() < 2 || tick <= worlds_[0].tick()) {
    return;
  }
  const float part = part_between(worlds_[0].tick(), worlds_[1].tick(), tick);
  Query<AnimatorProgress>(view).each([&](Entity entity, AnimatorProgress& progress) {
    const auto* next = worlds_[1].get<AnimatorProgress>(entity);
    if (next == nullptr || progress.motions == next->motions) {
      return;
    }
    for (PlayingMotion& motion : progress.motions.edit()) {
      const auto* later = std::ranges::find(next->motions, motion.name, &PlayingMotion::name);
      if (later != next->motions.end() && later->section == motion.section &&
          later->phase >= motion.phase) {
        motion.phase += (later->phase - motion.phase) * part;
        motion.weight += (later->weight - motion.weight) * part;
      }
    }
  });
}

bool Interpolation::show(World& view, std::uint64_t tick) {
  if (worlds_.empty()) {
    return false;
  }
  shown_ = tick;
  while (worlds_.size() > 1 && worlds_[1].tick() <= tick) {
    worlds_.pop_front();
  }
  view.restore(worlds_.front());
  view.edit_resource<Clock>().tick = tick;
  for (auto at = poses_.begin(); at != poses_.end();) {
    auto& [entity, poses] = *at;
    while (poses.size() > 1 && poses[1].tick <= tick) {
      poses.pop_front();
    }
    if (view.has<Transform>(entity)) {
      *view.edit<Transform>(entity) = pose_at(poses, tick);
      refresh_world_transform(view, entity);
    }
    at = poses.size() == 1 && poses[0].tick <= worlds_.front().tick() ? poses_.erase(at)
                                                                      : std::next(at);
  }
  blend_animations(view, tick);
  return true;
}

}  // namespace orrery::netplay
