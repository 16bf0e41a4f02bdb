#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/physics/detail/pair_budget.hpp>

namespace orrery::physics {
namespace {

constexpr float leash_length = 0.01F;
/// Jolt merges the contacts of a pair into no more than this.
constexpr std::uint32_t most_manifolds = 32;

JPH::AABox widened(JPH::AABox box, float margin) {
  box.ExpandBy(JPH::Vec3::sReplicate(margin));
  return box;
}

std::uint32_t count_neighbours(const Space& space, const JPH::Body& body) {
  // This body may move by one leash, and a neighbour from one end of its own to the other.
  const JPH::AABox reach =
      widened(body.GetWorldSpaceBounds(),
              space.system().GetPhysicsSettings().mSpeculativeContactDistance + 3 * leash_length);
  // It counts itself too, which pays for the contact that a continuous body's sweep can add.
  std::uint32_t count = 0;
  for (const JPH::ObjectLayer other : {layer::fixed, layer::moving}) {
    if (layers_collide(body.GetObjectLayer(), other)) {
      space.each_within(reach, other, [&](const JPH::Body& near) {
        const bool many = space.traits(body).compound || space.traits(near).compound;
        count += many && &near != &body ? most_manifolds : 1;
      });
    }
  }
  return count;
}

}  // namespace

void PairBudget::forget(Slot slot) {
  if (slot < entries_.size()) {
    total_ -= std::exchange(entries_[slot], {}).neighbours;
  }
}

std::uint64_t PairBudget::update(const Space& space, const BodyTable& table, Scheduler* scheduler) {
  entries_.resize(table.size());
  std::vector<Slot> strayed;
  for (const Slot slot : moved_.slots()) {
    if (space.has_body(slot) &&
        !entries_[slot].leash.Contains(space.body(slot).GetWorldSpaceBounds())) {
      forget(slot);
      strayed.push_back(slot);
    }
  }
  moved_.clear();

  const auto count = [&](std::size_t begin, std::size_t end) {
    for (const Slot slot : std::span(strayed).subspan(begin, end - begin)) {
      const JPH::Body& body = space.body(slot);
      entries_[slot] = {widened(body.GetWorldSpaceBounds(), leash_length),
                        count_neighbours(space, body)};
    }
  };
  if (scheduler != nullptr) {
    scheduler->parallel_for("physics.pairs", strayed.size(), 256, count);
  } else {
    count(0, strayed.size());
  }
  for (const Slot slot : strayed) {
    total_ += entries_[slot].neighbours;
  }
  return total_;
}

Slot PairBudget::most_crowded() const {
  return static_cast<Slot>(std::ranges::max_element(entries_, {}, &Entry::neighbours) -
                           entries_.begin());
}

}  // namespace orrery::physics
