// From what touches.cpp has collected in a step, to events.

#include <orrery/sim/physics/detail/contact_cache.hpp>
#include <orrery/sim/physics/detail/touches.hpp>
#include <orrery/world/ecs/world.hpp>

#include <array>
#include <bit>

namespace orrery::physics {
namespace {

constexpr auto pair_of = [](const auto& contact) { return EntityPair{contact.a, contact.b}; };

EntityPair pair_in(const BodyTable& table, Slot a, Slot b) {
  return {std::min(table[a].entity, table[b].entity), std::max(table[a].entity, table[b].entity)};
}

/// A total order, so that which of a pair's contacts comes first does not depend on threads. It is
/// the hardest.
bool comes_before(const Collision& a, const Collision& b) {
  const auto rest = [](const Collision& contact) {
    return std::pair(-contact.impulse, std::bit_cast<std::array<std::uint32_t, 6>>(
                                           std::array{contact.point, contact.normal}));
  };
  return pair_of(a) != pair_of(b) ? pair_of(a) < pair_of(b) : rest(a) < rest(b);
}

template <class Contacts>
auto* find_pair(Contacts& sorted, const EntityPair& pair) {
  const auto found = std::ranges::lower_bound(sorted, pair, {}, pair_of);
  return found != sorted.end() && pair_of(*found) == pair ? &*found : nullptr;
}

}  // namespace

void Touches::restore(const SavedState& state) {
  touching_.assign_range(state.touching);
  if (!std::ranges::is_sorted(touching_)) {
    std::ranges::sort(touching_);
  }
  staying_.assign_range(state.staying_contacts);
  std::ranges::sort(staying_, {}, pair_of);
}

void Touches::save(SavedState& state) const {
  state.touching = touching_;
  state.staying_contacts = staying_;
}

const Collision* Touches::find_report(const EntityPair& pair) const {
  return find_pair(reported_, pair);
}

bool Touches::has_ended(const EntityPair& pair, const BodyTable& table,
                        const SlotSet& awake) const {
  const std::optional<Slot> a = table.find(pair.first);
  const std::optional<Slot> b = table.find(pair.second);
  if (!a || !b) {
    return true;
  }
  const PairFilter& filter = space_->filter();
  if (!awake.contains(*a) && !awake.contains(*b)) {
    return std::max(space_->body(*a).GetObjectLayer(), space_->body(*b).GetObjectLayer()) >
               layer::moving ||
           !filter.can_collide(*a, *b);
  }
  // Jolt keeps the contacts that were let through, and hides those of a sweep.
  if (filter.traits(*a).followed || filter.traits(*b).followed) {
    return find_report(pair) == nullptr;
  }
  return !space_->system().WereBodiesInContact(space_->id(*a), space_->id(*b));
}

void Touches::renew_staying(const BodyTable& table, std::span<const EntityPair> ended) {
  const auto stays = [&](Slot a, Slot b) {
    return space_->filter().traits(a).stay_events || space_->filter().traits(b).stay_events;
  };
  const auto pair_stays = [&](const auto& contact) {
    const std::optional<Slot> a = table.find(contact.a);
    const std::optional<Slot> b = table.find(contact.b);
    return a && b && stays(*a, *b);
  };
  std::vector<CollisionStayed> fresh;
  for (const Collision& contact : reported_) {
    if (pair_stays(contact)) {
      fresh.push_back({contact.a, contact.b, contact.point, contact.normal, contact.impulse});
    }
  }
  if (!fresh.empty()) {
    EntityPair last;
    for (const CachedContact& point : cached_contacts(*space_, stays)) {
      const EntityPair pair = pair_in(table, point.a, point.b);
      if (CollisionStayed* contact = find_pair(fresh, pair)) {
        contact->impulse =
            point.impulse + (std::exchange(last, pair) == pair ? contact->impulse : 0);
      }
    }
  }
  // A pair that sleeps keeps the contact that it last had.
  std::erase_if(staying_, [&](const CollisionStayed& old) {
    return !pair_stays(old) || find_report(pair_of(old)) != nullptr ||
           std::ranges::binary_search(ended, pair_of(old));
  });
  staying_.append_range(fresh);
  std::ranges::sort(staying_, {}, pair_of);
}

void Touches::send_events(World& world, const BodyTable& table, const SlotSet& awake) {
  std::ranges::sort(reported_, comes_before);
  reported_.erase(std::ranges::unique(reported_, {}, pair_of).begin(), reported_.end());
  for (Collision& contact : reported_) {
    if (space_->filter().traits(*table.find(contact.a)).flat) {
      contact.point.z = 0;
      contact.normal.z = 0;
    }
  }

  std::vector<EntityPair> ended;
  std::erase_if(touching_, [&](const EntityPair& pair) {
    if (!has_ended(pair, table, awake)) {
      return false;
    }
    ended.push_back(pair);
    world.send(CollisionEnded{pair.first, pair.second});
    return true;
  });
  renew_staying(table, ended);
  repeat_events(world);

  std::vector<EntityPair> begun;
  for (const Collision& contact : reported_) {
    if (!were_touching(contact.a, contact.b)) {
      begun.push_back(pair_of(contact));
      world.send(contact);
    }
  }
  touching_.append_range(begun);
  std::ranges::inplace_merge(touching_, touching_.end() - std::ssize(begun));
  reported_.clear();
}

void Touches::repeat_events(World& world) const {
  for (const CollisionStayed& contact : staying_) {
    if (were_touching(contact.a, contact.b)) {
      world.send(contact);
    }
  }
}

}  // namespace orrery::physics
