#pragma once

#include <orrery/sim/gameplay/inventory.hpp>

namespace orrery {

/// Trades with those in range. If it has a Team, only with its allies.
struct Shop {
  float range = 4;
  SharedArray<SharedString> items;
  float refund = 0.5F;
};

void describe(Describer<Shop>& type);

/// What buying an item would take from an entity.
struct Bill {
  Value price = Value::object();  ///< Its own, and that of the parts which the entity lacks.
  std::vector<ItemStack> parts;   ///< Those that it has.
};
Bill bill_for(const WorldView& world, Entity entity, const SharedString& item);

/// The first in range that trades that item with the entity, or none.
Entity shop_for(const WorldView& world, Entity entity, const SharedString& item);
/// Nothing changes if they fail.
Result<> buy_item(World& world, Entity entity, const SharedString& item, std::uint32_t count = 1);
Result<> sell_item(World& world, Entity entity, const SharedString& item, std::uint32_t count = 1);

}  // namespace orrery
