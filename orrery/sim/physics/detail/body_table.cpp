#include <orrery/sim/physics/detail/body_table.hpp>

#include <algorithm>

namespace orrery::physics {

BodyTable::BodyTable(std::span<const BodyRecord> records) : records_(std::from_range, records) {
  for (Slot slot = 0; slot < size(); ++slot) {
    if (records_[slot].entity) {
      link(records_[slot].entity, slot);
    } else {
      free_.insert(slot);
    }
  }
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
