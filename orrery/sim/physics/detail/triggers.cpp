#include <orrery/sim/physics/detail/triggers.hpp>
#include <orrery/sim/physics/events.hpp>
#include <orrery/world/ecs/world.hpp>

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>

namespace orrery::physics {
namespace {

bool shapes_overlap(const JPH::Body& trigger, const JPH::Body& other) {
  // Measuring from the body keeps the precision that is lost far from the origin.
  const JPH::Vec3 origin = other.GetCenterOfMassPosition();
  JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> collector;
  JPH::CollisionDispatch::sCollideShapeVsShape(
      other.GetShape(), trigger.GetShape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(),
      other.GetCenterOfMassTransform().PostTranslated(-origin),
      trigger.GetCenterOfMassTransform().PostTranslated(-origin), {}, {}, {}, collector);
  return collector.HadHit();
}

template <class Event>
void send_difference(World& world, std::span<const EntityPair> these,
                     std::span<const EntityPair> but_not) {
  std::vector<EntityPair> difference;
  std::ranges::set_difference(these, but_not, std::back_inserter(difference));
  for (const EntityPair& pair : difference) {
    world.send(Event{pair.first, pair.second});
  }
}

}  // namespace

Triggers::Triggers(std::span<const EntityPair> overlaps) : overlaps_(std::from_range, overlaps) {
  std::ranges::sort(overlaps_);
}

void Triggers::send_events(World& world, const Space& space, const BodyTable& table,
                           const SlotSet& moved) {
  std::vector<EntityPair> now;
  for (const EntityPair& pair : overlaps_) {
    const std::optional<Slot> trigger = table.find(pair.first);
    const std::optional<Slot> other = table.find(pair.second);
    if (trigger && other && !moved.contains(*trigger) && !moved.contains(*other)) {
      now.push_back(pair);
    }
  }
  const auto test = [&](const JPH::Body& trigger, const JPH::Body& other) {
    if (shapes_overlap(trigger, other)) {
      now.push_back(
          {Entity::from_bits(trigger.GetUserData()), Entity::from_bits(other.GetUserData())});
    }
  };
  for (const Slot slot : moved.slots()) {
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
  std::ranges::sort(now);
  send_difference<TriggerExited>(world, overlaps_, now);
  send_difference<TriggerEntered>(world, now, overlaps_);
  overlaps_ = std::move(now);
}

}  // namespace orrery::physics
