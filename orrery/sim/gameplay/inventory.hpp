#pragma once

#include <orrery/sim/gameplay/abilities.hpp>

namespace orrery {

struct ItemStack {
  SharedString item;
  std::uint32_t count = 1;
  bool equipped = false;
  float cooldown = 0;
};

struct Inventory {
  SharedArray<ItemStack> items;
  std::uint32_t capacity = 20;
};

struct ItemAdded {
  Entity entity;
  SharedString item;
  std::uint32_t count = 1;
};

struct ItemRemoved {
  Entity entity;
  SharedString item;
  std::uint32_t count = 1;
};

void describe(Describer<ItemStack>& type);
void describe(Describer<Inventory>& type);
void describe(Describer<ItemAdded>& type);
void describe(Describer<ItemRemoved>& type);

std::uint32_t count_items(const WorldView& world, Entity entity, std::string_view item);

/// Takes some items away and adds others, or refuses and changes nothing.
Result<> exchange_items(World& world, Entity entity, std::span<const ItemStack> taken,
                        std::span<const ItemStack> given);
/// Casts the item's ability.
Result<> use_item(World& world, Entity entity, const SharedString& item, const AimedAt& aim);

}  // namespace orrery
