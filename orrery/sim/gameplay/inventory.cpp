#include <orrery/sim/gameplay/attributes.hpp>
#include <orrery/sim/gameplay/detail/item_order.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/inventory.hpp>

#include <ranges>

namespace orrery {
namespace {

using namespace gameplay;

/// From the last stacks first. Gives how many were missing.
std::uint32_t take_from(std::vector<ItemStack>& stacks, const ItemStack& taken) {
  std::uint32_t wanted = taken.count;
  for (ItemStack& stack : std::views::reverse(stacks)) {
    const std::uint32_t some = stack.item == taken.item ? std::min(stack.count, wanted) : 0;
    stack.count -= some;
    wanted -= some;
  }
  std::erase_if(stacks, [](const ItemStack& stack) { return stack.count == 0; });
  return wanted;
}

/// Gives how many found no room.
std::uint32_t put_into(std::vector<ItemStack>& stacks, std::size_t capacity, const ItemKind& kind,
                       std::uint32_t count) {
  for (std::size_t i = 0; count > 0 && (i < stacks.size() || i < capacity); ++i) {
    ItemStack& stack = i < stacks.size() ? stacks[i] : stacks.emplace_back(kind.name, 0);
    if (stack.item == kind.name && stack.count < kind.stack) {
      const std::uint32_t some = std::min(kind.stack - stack.count, count);
      stack.count += some;
      count -= some;
    }
  }
  return count;
}

Result<const ItemKind*> need_carried(const WorldView& world, Entity entity,
                                     const SharedString& item) {
  ORRERY_TRY(logic::need<Inventory>(world, entity));
  ORRERY_TRY_ASSIGN(const ItemKind* kind, need_item(world, item));
  if (count_items(world, entity, item.view()) == 0) {
    return logic::refuse("{} has no '{}'", entity_label(world, entity), item.view());
  }
  return kind;
}

struct EquipItem {
  Entity entity;
  SharedString item;
  bool equipped = true;
};

void describe(Describer<EquipItem>& type) {
  type.name("inventory.equip", "");
  type.field("entity", &EquipItem::entity, unit_doc).required();
  type.field("item", &EquipItem::item, "Which.").required().names("item");
  type.field("equipped", &EquipItem::equipped, "False takes it off.");
}

Result<Value> equip_item(World& world, const EquipItem& asked) {
  ORRERY_TRY_ASSIGN(const ItemKind* kind, need_carried(world, asked.entity, asked.item));
  if (kind->slot.empty()) {
    return logic::refuse("'{}' has no slot, and counts while it is carried", asked.item.view());
  }
  bool wanted = asked.equipped;
  for (ItemStack& stack : world.edit<Inventory>(asked.entity)->items.edit()) {
    const ItemKind* other = find_kind(gameplay_file(world).items, stack.item.view());
    if (other == kind) {
      stack.equipped = std::exchange(wanted, false);
    } else if (other != nullptr && other->slot == kind->slot && asked.equipped) {
      stack.equipped = false;
    }
  }
  outdate_attributes(world, asked.entity);
  return Value();
}

struct UseItem {
  Entity entity;
  SharedString item;
  Entity target;
  std::optional<Vec3> point;
};

void describe(Describer<UseItem>& type) {
  type.name("inventory.use", "");
  type.field("entity", &UseItem::entity, unit_doc).required();
  type.field("item", &UseItem::item, "Which.").required().names("item");
  type.field("target", &UseItem::target, "At whom, or at whose place.");
  type.field("point", &UseItem::point, "Where.");
}

Result<Value> move_items(World& world, const ItemOrder& asked, bool adds) {
  const ItemStack stack[] = {{asked.item, asked.count}};
  ORRERY_TRY(adds ? exchange_items(world, asked.entity, {}, stack)
                  : exchange_items(world, asked.entity, stack, {}));
  return Value::object({{"count", count_items(world, asked.entity, asked.item.view())}});
}

}  // namespace

void gameplay::describe(Describer<ItemOrder>& type) {
  type.name("ItemOrder", "");
  type.field("entity", &ItemOrder::entity, unit_doc).required();
  type.field("item", &ItemOrder::item, "Which.").required().names("item");
  type.field("count", &ItemOrder::count, "How many.").range(1, 1e6);
}

Result<const ItemKind*> gameplay::need_item(const WorldView& world, const SharedString& item) {
  ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
  ORRERY_TRY_ASSIGN(const std::size_t index, compiled->find(List::item, item.view()));
  return &compiled->file.items[index];
}

Result<> gameplay::need_living(const WorldView& world, Entity entity) {
  if (!is_living(world, entity)) {
    return logic::refuse("{} is dead", entity_label(world, entity));
  }
  return {};
}

void describe(Describer<ItemStack>& type) {
  type.name("ItemStack", "One place in an Inventory.");
  type.field("item", &ItemStack::item, "Which.").required().names("item");
  type.field("count", &ItemStack::count, "How many.").at_least(1);
  type.field("equipped", &ItemStack::equipped, "One of them is worn.");
  type.field("cooldown", &ItemStack::cooldown, "Until it can be used.").unit("s").at_least(0);
}

void describe(Describer<Inventory>& type) {
  type.name("Inventory", "What an entity carries.");
  type.field("items", &Inventory::items, "The oldest first.");
  type.field("capacity", &Inventory::capacity, "How many stacks fit.").at_most(10'000);
}

void describe(Describer<ItemAdded>& type) {
  type.name("ItemAdded", "An Inventory has gained items.");
  type.field("entity", &ItemAdded::entity, unit_doc);
  type.field("item", &ItemAdded::item, "Which.").names("item");
  type.field("count", &ItemAdded::count, "How many.");
}

void describe(Describer<ItemRemoved>& type) {
  type.name("ItemRemoved", "An Inventory has lost items.");
  type.field("entity", &ItemRemoved::entity, unit_doc);
  type.field("item", &ItemRemoved::item, "Which.").names("item");
  type.field("count", &ItemRemoved::count, "How many.");
}

std::uint32_t count_items(const WorldView& world, Entity entity, std::string_view item) {
  std::uint32_t count = 0;
  if (const auto* inventory = world.get<Inventory>(entity)) {
    for (const ItemStack& stack : inventory->items) {
      count += stack.item.view() == item ? stack.count : 0;
    }
  }
  return count;
}

Result<> exchange_items(World& world, Entity entity, std::span<const ItemStack> taken,
                        std::span<const ItemStack> given) {
  ORRERY_TRY_ASSIGN(const Inventory* own, logic::need<Inventory>(world, entity));
  std::vector<ItemStack> stacks(own->items.begin(), own->items.end());
  for (const ItemStack& some : taken) {
    ORRERY_TRY(need_item(world, some.item));
    if (const std::uint32_t missing = take_from(stacks, some); missing > 0) {
      return logic::refuse("{} has {} '{}' too few", entity_label(world, entity), missing,
                           some.item.view());
    }
  }
  for (const ItemStack& some : given) {
    ORRERY_TRY_ASSIGN(const ItemKind* kind, need_item(world, some.item));
    if (put_into(stacks, own->capacity, *kind, some.count) > 0) {
      return logic::refuse("{} has no room for '{}'", entity_label(world, entity),
                           some.item.view());
    }
  }
  world.edit<Inventory>(entity)->items = std::move(stacks);
  outdate_attributes(world, entity);
  for (const ItemStack& some : taken) {
    world.send(ItemRemoved{entity, some.item, some.count});
  }
  for (const ItemStack& some : given) {
    world.send(ItemAdded{entity, some.item, some.count});
  }
  return {};
}

Result<> use_item(World& world, Entity entity, const SharedString& item, const AimedAt& aim) {
  ORRERY_TRY_ASSIGN(const ItemKind* kind, need_carried(world, entity, item));
  if (kind->use.empty()) {
    return logic::refuse("'{}' has no use", item.view());
  }
  const float left =
      std::ranges::find(world.get<Inventory>(entity)->items, item, &ItemStack::item)->cooldown;
  ORRERY_TRY_ASSIGN(const float cooldown, begin_cast(world, entity, {kind->use, 1, left}, aim));
  for (ItemStack& stack : world.edit<Inventory>(entity)->items.edit()) {
    stack.cooldown = stack.item == kind->name ? cooldown : stack.cooldown;
  }
  const ItemStack used[] = {{kind->name}};
  return kind->consumed ? exchange_items(world, entity, used, {}) : Result<>();
}

Result<> gameplay::step_inventory(Turn& turn, Entity entity) {
  if (std::ranges::any_of(turn.world.get<Inventory>(entity)->items,
                          [](const ItemStack& stack) { return stack.cooldown > 0; })) {
    for (ItemStack& stack : turn.world.edit<Inventory>(entity)->items.edit()) {
      turn.run_down(stack.cooldown);
    }
  }
  return {};
}

void gameplay::register_inventory(Registry& registry) {
  using logic::Context;
  using logic::Datum;
  registry.add_component<Inventory>().needs<Attributes>().on_set(outdating<Inventory>);
  registry.add_event<ItemAdded>();
  registry.add_event<ItemRemoved>();
  registry.add_command<ItemOrder>(
      {"inventory.add", Effect::edits, "Gives items, or is refused if they do not all fit.",
       R"({"entity": "Knight", "item": "potion", "count": 2})"},
      [](World& world, const ItemOrder& asked) { return move_items(world, asked, true); });
  registry.add_command<ItemOrder>(
      {"inventory.remove", Effect::edits, "Takes items, or is refused if there are too few.",
       R"({"entity": "Knight", "item": "potion"})"},
      [](World& world, const ItemOrder& asked) { return move_items(world, asked, false); });
  registry.add_command(
      order_info("inventory.equip", "Wears an item, in place of what has its slot.",
                 R"({"entity": "Knight", "item": "sword"})"),
      equip_item);
  registry.add_command<UseItem>(
      order_info("inventory.use", "Casts an item's ability.",
                 R"({"entity": "Knight", "item": "potion"})"),
      [](World& world, const UseItem& asked) {
        return done(use_item(world, asked.entity, asked.item, {asked.target, asked.point}));
      });
  logic::add_functions(
      registry,
      {{"items(entity, @item) -> number", logic::Reach::own, "How many of those it carries.",
        [](Context& context, Arguments of) -> Datum {
          return static_cast<double>(count_items(context.world, of[0].entity, of[1].as_text()));
        }}});
}

}  // namespace orrery
