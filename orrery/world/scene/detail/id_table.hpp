#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/core/shared.hpp>

#include <algorithm>

namespace orrery::detail {

/// Entities by id. With a node for each, std::unordered_map took a sixth of a large scene's load.
class IdTable {
 public:
  /// Null if the id was never set.
  [[nodiscard]] const Entity* find(std::string_view id) const {
    const std::uint32_t row = slots_[place_of(id, short_hash(id))].row;
    return row != 0 ? &rows_[row - 1].second : nullptr;
  }

  void set(const SharedString& id, Entity entity) {
    const std::uint32_t hash = short_hash(id.view());
    Slot& slot = slots_[place_of(id.view(), hash)];
    if (slot.row != 0) {
      rows_[slot.row - 1].second = entity;
      return;
    }
    rows_.emplace_back(id, entity);
    slot = {hash, static_cast<std::uint32_t>(rows_.size())};
    if (rows_.size() * 2 > slots_.size()) {
      grow();
    }
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t row = 0;  ///< From 1; 0 if the slot is free.
  };

  static std::uint32_t short_hash(std::string_view id) {
    return static_cast<std::uint32_t>(hash_text(id));
  }

  /// The id's slot, or the free one that it would take.
  [[nodiscard]] std::size_t place_of(std::string_view id, std::uint32_t hash) const {
    std::size_t at = hash & (slots_.size() - 1);
    while (slots_[at].row != 0 &&
           (slots_[at].hash != hash || rows_[slots_[at].row - 1].first.view() != id)) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return at;
  }

  void grow() {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 4))) {
      std::size_t at = slot.hash & (slots_.size() - 1);
      while (slot.row != 0 && slots_[at].row != 0) {
        at = (at + 1) & (slots_.size() - 1);
      }
      slots_[at] = slot.row != 0 ? slot : slots_[at];
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::vector<std::pair<SharedString, Entity>> rows_;
};

}  // namespace orrery::detail
