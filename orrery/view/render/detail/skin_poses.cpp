// The part of Skins that works out poses.

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/skins.hpp>
#include <orrery/world/assets/deform.hpp>
#include <orrery/world/pose/pose.hpp>

namespace orrery::detail {
namespace {

/// One that is under the tier's `pose_pixels` across is posed on every second tick; under half of
/// that, on every fourth; and under a quarter, on every eighth.
constexpr std::uint32_t slowest_stride = 8;
constexpr std::size_t troupes_in_a_job = 32;

/// What one thread poses with.
struct Poser {
  /// Writes an instance's words, and gives its box.
  Bounds write(const Snapshot& world, const SkinnedInstance& instance, std::span<Vec4> poses) {
    const SkinShape& shape = *instance.shape;
    palette.resize(shape.joints);
    if (shape.joints > 0) {
      fill_palette(*shape.asset.model, shape.node, pose.places, palette);
    }
    const auto* morphs = world.get<MorphWeights>(instance.entity);
    weights.assign_range(morphs != nullptr ? morphs->weights.view() : std::span<const float>());
    weights.resize(std::size_t{4} * (shape.pose_words - 3 * shape.joints));
    Vec4* word = poses.data() + instance.pose;
    for (const Affine& map : palette) {
      *word++ = with_w(map.x, map.origin.x);
      *word++ = with_w(map.y, map.origin.y);
      *word++ = with_w(map.z, map.origin.z);
    }
    for (std::size_t at = 0; at < weights.size(); at += 4) {
      *word++ = {weights[at], weights[at + 1], weights[at + 2], weights[at + 3]};
    }
    return shape.bounds(palette, weights);
  }

  /// A model whose Animator cannot be loaded stands at rest; the simulation has said why.
  void strike(const Snapshot& world, const SkinnedInstance& instance,
              const pose::Repertoire* repertoire) {
    if (repertoire != nullptr) {
      pose_entity(world, instance.model, *repertoire, pose::drawn_place, pose);
    } else {
      pose.places = rest_places(*instance.shape->asset.model);
    }
  }

  pose::Pose pose;
  std::vector<Affine> palette;
  std::vector<float> weights;
};

}  // namespace

std::uint32_t Skins::ticks_between_poses(const Snapshot& world, const Troupe& troupe) const {
  float largest = eyes_.empty() ? full_rate_pixels_ : 0;
  for (const SkinnedInstance& it : std::span(instances_).subspan(troupe.first, troupe.count)) {
    const Bounds box = pose::drawn_place(world, it.entity) * it.latest;
    const float size = 2 * length(box.half_extents());
    for (const Eye& eye : eyes_) {
      const float depth = eye.orthographic ? 1 : length(box.center() - eye.position) + 1e-3F;
      largest = std::max(largest, size * eye.pixels / depth);
    }
  }
  std::uint32_t stride = 1;
  while (stride < slowest_stride && largest * static_cast<float>(stride) < full_rate_pixels_) {
    stride *= 2;
  }
  return stride;
}

void Skins::plan(const Extract& extract, const Assets& assets, bool exact) {
  const Snapshot& world = extract.ticks.current();
  pose::RepertoireFinder finder(assets);
  const Animator no_animator;
  for (Troupe& troupe : troupes_) {
    const Entity model = instances_[troupe.first].model;
    if (!exact) {
      // Neighbours take their turns on different ticks.
      const std::uint32_t stride = ticks_between_poses(world, troupe);
      const std::uint64_t turn = &troupe - troupes_.data();
      troupe.due = (world.tick() + turn) / stride != (troupe.posed_at + turn) / stride;
    }
    troupe.due |= exact;
    if (troupe.due) {
      const auto* animator = world.get<Animator>(model);
      const auto& found = finder.find(troupe.model, animator != nullptr ? *animator : no_animator);
      if (!found || *found != troupe.repertoire) {
        troupe.repertoire = found.value_or(nullptr);
      }
      posed += troupe.count;
    }
  }
}

void Skins::pose_all(const Extract& extract, bool turns_over) {
  const Snapshot& now = extract.ticks.current();
  const Snapshot& before = extract.ticks.previous();
  std::vector<Vec4>& current = poses_[current_];
  std::vector<Vec4>& earlier = poses_[current_ ^ 1];  // It holds what was last current.
  const auto work = [&](std::size_t begin, std::size_t end) {
    Poser poser;
    for (Troupe& troupe : std::span(troupes_).subspan(begin, end - begin)) {
      const std::span members = std::span(instances_).subspan(troupe.first, troupe.count);
      if (troupe.due && !troupe.has_earlier) {
        const Snapshot& world = before.alive(members[0].entity) ? before : now;
        poser.strike(world, members[0], troupe.repertoire.get());
        std::ranges::for_each(members,
                              [&](auto& it) { it.latest = poser.write(world, it, earlier); });
      }
      if (troupe.due) {
        poser.strike(now, members[0], troupe.repertoire.get());
        troupe.posed_at = now.tick();
      }
      for (SkinnedInstance& it : members) {
        const std::span<const Vec4> old = std::span(earlier).subspan(it.pose, it.shape->pose_words);
        it.bounds = it.latest;
        if (troupe.due) {
          it.latest = poser.write(now, it, current);
          it.bounds.include(it.latest);
        } else {
          std::ranges::copy(old, current.begin() + it.pose);
        }
        const bool moving =
            troupe.due && !std::ranges::equal(old, std::span(current).subspan(it.pose, old.size()));
        it.skinned &= !moving && !it.moving && (turns_over || !troupe.due);
        it.moving = moving;
      }
    }
  };
  if (auto* const scheduler = now.services().find<Scheduler>()) {
    scheduler->parallel_for("pose skins", troupes_.size(), troupes_in_a_job, work);
  } else {
    work(0, troupes_.size());
  }
}

}  // namespace orrery::detail
