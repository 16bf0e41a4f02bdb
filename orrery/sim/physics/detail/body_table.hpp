#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>

#include <optional>
#include <set>

namespace orrery::physics {

/// The record of each body. A new body takes the lowest free slot, so the records alone decide
/// which ids come next.
class BodyTable {
 public:
  /// Returns false, and is of no use until the next call, if two records are of one entity.
  [[nodiscard]] bool assign(std::span<const BodyRecord> records);

  /// Free slots too.
  [[nodiscard]] const std::vector<BodyRecord>& records() const { return records_; }
  [[nodiscard]] Slot size() const { return static_cast<Slot>(records_.size()); }
  [[nodiscard]] std::size_t body_count() const { return records_.size() - free_.size(); }
  /// The slots that are in use, in order.
  [[nodiscard]] std::vector<Slot> slots() const;

  BodyRecord& operator[](Slot slot) { return records_[slot]; }
  const BodyRecord& operator[](Slot slot) const { return records_[slot]; }

  [[nodiscard]] std::optional<Slot> find(Entity entity) const {
    return entity.index < by_entity_.size() && entity &&
                   by_entity_[entity.index].generation == entity.generation
               ? std::optional(by_entity_[entity.index].slot)
               : std::nullopt;
  }

  Slot add(Entity entity);
  void remove(Slot slot);
  /// Takes all that comes from components, and keeps the rest.
  void replace(Slot slot, const BodyRecord& wanted);
  /// For when the slot's Jolt body is made again.
  void renumber(Slot slot) { records_[slot].sequence = (records_[slot].sequence + 1) % 256; }

 private:
  struct Link {
    std::uint32_t generation = 0;
    Slot slot = 0;
  };

  void link(Entity entity, Slot slot);

  std::vector<BodyRecord> records_;
  std::vector<Link> by_entity_;
  std::set<Slot> free_;
};

/// Slots, each at most once, in the order they were inserted.
class SlotSet {
 public:
  void insert(Slot slot);
  void clear();
  [[nodiscard]] bool contains(Slot slot) const { return slot < flags_.size() && flags_[slot]; }
  [[nodiscard]] std::span<const Slot> slots() const { return slots_; }

 private:
  std::vector<Slot> slots_;
  std::vector<bool> flags_;
};

}  // namespace orrery::physics
