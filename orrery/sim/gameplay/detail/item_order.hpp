#pragma once

#include <orrery/sim/gameplay/detail/parts.hpp>

namespace orrery::gameplay {

/// The parameters of the commands that take an entity and some of one item.
struct ItemOrder {
  Entity entity;
  SharedString item;
  std::uint32_t count = 1;
};

void describe(Describer<ItemOrder>& type);

Result<const ItemKind*> need_item(const WorldView& world, const SharedString& item);
Result<> need_living(const WorldView& world, Entity entity);

}  // namespace orrery::gameplay
