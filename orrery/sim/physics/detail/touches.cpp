#include <orrery/sim/physics/detail/touches.hpp>
#include <orrery/world/ecs/world.hpp>

#include <array>
#include <bit>

namespace orrery::physics {
namespace {

EntityPair pair_of(const Collision& contact) {
  return {contact.a, contact.b};
}

/// A total order, so that which of a pair's contacts comes first does not depend on threads.
auto sort_key(const Collision& contact) {
  return std::pair(pair_of(contact), std::bit_cast<std::array<std::uint32_t, 6>>(
                                         std::array{contact.point, contact.normal}));
}

}  // namespace

Touches::Touches(std::span<const EntityPair> touching) : touching_(std::from_range, touching) {
  std::ranges::sort(touching_);
}

void Touches::report(Collision contact) {
  if (contact.b < contact.a) {
    contact = {contact.b, contact.a, contact.point, -contact.normal};
  }
  const std::scoped_lock lock(mutex_);
  reported_.push_back(contact);
}

void Touches::OnContactAdded(const JPH::Body& a, const JPH::Body& b,
                             const JPH::ContactManifold& manifold,
                             JPH::ContactSettings& /*settings*/) {
  JPH::Vec3 sum = JPH::Vec3::sZero();
  for (const JPH::Vec3 point : manifold.mRelativeContactPointsOn2) {
    sum += point;
  }
  const auto count = static_cast<float>(manifold.mRelativeContactPointsOn2.size());
  report({Entity::from_bits(a.GetUserData()), Entity::from_bits(b.GetUserData()),
          from_jolt(manifold.mBaseOffset + sum / count), from_jolt(manifold.mWorldSpaceNormal)});
}

void Touches::send_events(World& world, const Space& space, const BodyTable& table,
                          const SlotSet& awake) {
  std::ranges::sort(reported_, {}, sort_key);
  reported_.erase(std::ranges::unique(reported_, {}, pair_of).begin(), reported_.end());

  std::erase_if(touching_, [&](const EntityPair& pair) {
    const std::optional<Slot> a = table.find(pair.first);
    const std::optional<Slot> b = table.find(pair.second);
    if (!a || !b) {
      return true;
    }
    return (awake.contains(*a) || awake.contains(*b)) &&
           !space.system().WereBodiesInContact(space.body(*a).GetID(), space.body(*b).GetID()) &&
           !std::ranges::binary_search(reported_, pair, {}, pair_of);
  });

  const std::ptrdiff_t known = std::ssize(touching_);
  for (const Collision& contact : reported_) {
    if (!std::binary_search(touching_.begin(), touching_.begin() + known, pair_of(contact))) {
      touching_.push_back(pair_of(contact));
      world.send(contact);
    }
  }
  std::ranges::inplace_merge(touching_, touching_.begin() + known);
  reported_.clear();
}

}  // namespace orrery::physics
