#include <orrery/sim/physics/detail/layer_names.hpp>
#include <orrery/sim/physics/detail/pair_filter.hpp>

namespace orrery::physics {

Traits Traits::of(const BodyRecord& record) {
  if (record.has_character) {
    const Character& character = record.character;
    return {.layer = character.layer,
            .mask = character.mask,
            .flat = record.flat,
            .character = true,
            .stay_events = character.stay_events,
            .followed = true};
  }
  const Collider& collider = record.collider;
  return {.layer = collider.layer,
          .mask = collider.mask,
          .flat = record.flat,
          .trigger = collider.trigger,
          .one_way = collider.one_way,
          .stay_events = collider.stay_events,
          .followed = collider.one_way || collider.stay_events || record.body.continuous,
          .compound = collider.shape > ColliderShape::hull ||
                      (record.flat && collider.shape == ColliderShape::hull)};
}

bool can_meet(const Traits& a, const Traits& b) {
  return a.flat == b.flat && (a.mask.empty() || accepts(a.mask, b.layer)) &&
         (b.mask.empty() || accepts(b.mask, a.layer));
}

void PairFilter::set_traits(Slot slot, Traits traits) {
  traits.joints = traits_[slot].joints;
  traits_[slot] = std::move(traits);
}

void PairFilter::keep_apart(Slot a, Slot b) {
  apart_.insert(std::minmax(a, b));
  ++traits_[a].joints;
  ++traits_[b].joints;
}

void PairFilter::undo_keep_apart(Slot a, Slot b) {
  apart_.erase(apart_.find(std::minmax(a, b)));
  --traits_[a].joints;
  --traits_[b].joints;
}

bool PairFilter::can_collide(Slot a, Slot b) const {
  return can_meet(traits_[a], traits_[b]) &&
         (traits_[a].joints == 0 || traits_[b].joints == 0 || !apart_.contains(std::minmax(a, b)));
}

bool PairFilter::CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const {
  return can_collide(a.GetGroupID(), b.GetGroupID());
}

}  // namespace orrery::physics
