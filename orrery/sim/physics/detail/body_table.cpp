#include <orrery/sim/physics/detail/body_table.hpp>

#include <algorithm>

namespace orrery::physics {

bool BodyTable::assign(std::span<const BodyRecord> records) {
  records_.assign(records.begin(), records.end());
  by_entity_.clear();
  free_.clear();
  for (Slot slot = 0; slot < size(); ++slot) {
    const Entity entity = records_[slot].entity;
    if (!entity) {
      free_.insert(slot);
    } else if (entity.index < by_entity_.size() && by_entity_[entity.index].generation != 0) {
      return false;
    } else {
      link(entity, slot);
    }
  }
  return true;
}

std::vector<Slot> BodyTable::slots() const {
  std::vector<Slot> used;
  for (Slot slot = 0; slot < size(); ++slot) {
    if (records_[slot].entity) {
      used.push_back(slot);
    }
  }
  return used;
}

Slot BodyTable::add(Entity entity) {
  Slot slot = size();
  if (free_.empty()) {
    records_.emplace_back();
  } else {
    slot = free_.extract(free_.begin()).value();
  }
  records_[slot].entity = entity;
  link(entity, slot);
  return slot;
}

void BodyTable::remove(Slot slot) {
  by_entity_[records_[slot].entity.index] = {};
  records_[slot] = {.sequence = records_[slot].sequence};
  free_.insert(slot);
}

void BodyTable::replace(Slot slot, const BodyRecord& wanted) {
  const std::uint32_t sequence = records_[slot].sequence;
  const Footing footing = records_[slot].footing;
  records_[slot] = wanted;
  records_[slot].sequence = sequence;
  records_[slot].footing = footing;
}

void BodyTable::link(Entity entity, Slot slot) {
  by_entity_.resize(std::max(by_entity_.size(), std::size_t{entity.index} + 1));
  by_entity_[entity.index] = {entity.generation, slot};
}

void SlotSet::insert(Slot slot) {
  if (!contains(slot)) {
    flags_.resize(std::max(flags_.size(), std::size_t{slot} + 1));
    flags_[slot] = true;
    slots_.push_back(slot);
  }
}

void SlotSet::clear() {
  for (const Slot slot : slots_) {
    flags_[slot] = false;
  }
  slots_.clear();
}

}  // namespace orrery::physics
