#include <orrery/sim/physics/detail/narrow.hpp>
#include <orrery/sim/physics/detail/triggers.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery::physics {
namespace {

EntityPair overlap_key(const TriggerStayed& overlap) {
  return {overlap.trigger, overlap.other};
}

/// Those in which one of the two has moved, sorted.
std::vector<TriggerStayed> find_overlaps(const Space& space, const SlotSet& moved) {
  std::vector<TriggerStayed> found;
  const auto test = [&](const JPH::Body& trigger, const JPH::Body& other) {
    if (!can_meet(space.traits(trigger), space.traits(other))) {
      return;
    }
    if (auto hit = nearest(trigger.GetTransformedShape(), *other.GetShape(), pose_of(other))) {
      const Vec3 kept = {1, 1, space.traits(trigger).flat ? 0.0F : 1.0F};
      found.push_back({entity_of(trigger), entity_of(other), hit->point * kept + Vec3(),
                       hit->normal * kept + Vec3()});
    }
  };
  for (const Slot slot : space.has_triggers() ? moved.slots() : std::span<const Slot>()) {
    const JPH::Body& body = space.body(slot);
    if (body.GetObjectLayer() == layer::trigger) {
      space.each_within(body.GetWorldSpaceBounds(), layer::moving,
                        [&](const JPH::Body& other) { test(body, other); });
    } else if (body.GetObjectLayer() == layer::moving) {
      space.each_within(body.GetWorldSpaceBounds(), layer::trigger, [&](const JPH::Body& trigger) {
        if (!moved.contains(trigger.GetID().GetIndex())) {
          test(trigger, body);
        }
      });
    }
  }
  std::ranges::sort(found, {}, overlap_key);
  return found;
}

}  // namespace

void Triggers::restore(const SavedState& state) {
  overlaps_.assign_range(state.overlaps);
  std::ranges::sort(overlaps_);
  staying_.assign_range(state.staying_overlaps);
}

void Triggers::save(SavedState& state) const {
  state.overlaps = overlaps_;
  state.staying_overlaps = staying_;
}

void Triggers::send_events(World& world, const Space& space, const BodyTable& table,
                           const SlotSet& moved) {
  const auto is_unmoved = [&](const EntityPair& pair) {
    const std::optional<Slot> trigger = table.find(pair.first);
    const std::optional<Slot> other = table.find(pair.second);
    return trigger && other && !moved.contains(*trigger) && !moved.contains(*other);
  };
  const auto stays = [&](Entity entity) {
    return space.filter().traits(*table.find(entity)).stay_events;
  };
  std::vector<EntityPair> now;
  std::ranges::copy_if(overlaps_, std::back_inserter(now), is_unmoved);
  std::erase_if(staying_, [&](const TriggerStayed& old) { return !is_unmoved(overlap_key(old)); });
  for (const TriggerStayed& overlap : find_overlaps(space, moved)) {
    now.push_back(overlap_key(overlap));
    if (stays(overlap.trigger) || stays(overlap.other)) {
      staying_.push_back(overlap);
    }
    if (!std::ranges::binary_search(overlaps_, overlap_key(overlap))) {
      world.send(TriggerEntered{overlap.trigger, overlap.other, overlap.point, overlap.normal});
    }
  }
  std::ranges::sort(now);
  std::ranges::sort(staying_, {}, overlap_key);
  repeat_events(world);
  for (const EntityPair& pair : overlaps_) {
    if (!std::ranges::binary_search(now, pair)) {
      world.send(TriggerExited{pair.first, pair.second});
    }
  }
  overlaps_ = std::move(now);
}

void Triggers::repeat_events(World& world) const {
  for (const TriggerStayed& overlap : staying_) {
    if (std::ranges::binary_search(overlaps_, overlap_key(overlap))) {
      world.send(overlap);
    }
  }
}

}  // namespace orrery::physics
