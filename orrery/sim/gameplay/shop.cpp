#include <orrery/sim/gameplay/detail/item_order.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/shop.hpp>

namespace orrery {
namespace {

using namespace gameplay;

void add_to_bill(const WorldView& world, Entity entity, const SharedString& item,
                 std::uint32_t count, Bill& bill) {
  const ItemKind* kind = find_kind(gameplay_file(world).items, item.view());
  if (kind == nullptr) {
    return;
  }
  for (const auto& [currency, amount] : kind->price.members()) {
    set_amount(bill.price, currency.view(),
               bill.price[currency.view()].as_number() + amount.as_number() * count);
  }
  for (const SharedString& part : kind->recipe) {
    std::uint32_t spare = count_items(world, entity, part.view());
    for (const ItemStack& used : bill.parts) {
      spare -= used.item == part ? used.count : 0;
    }
    if (spare > 0) {
      bill.parts.push_back({part, std::min(spare, count)});
    }
    if (spare < count) {
      add_to_bill(world, entity, part, count - spare, bill);
    }
  }
}

Result<const Shop*> need_shop(const WorldView& world, Entity entity, const SharedString& item) {
  ORRERY_TRY(need_item(world, item));
  ORRERY_TRY(logic::need<Purse>(world, entity));
  ORRERY_TRY(need_living(world, entity));
  if (const auto* shop = world.get<Shop>(shop_for(world, entity, item))) {
    return shop;
  }
  return logic::refuse("no shop near {} trades '{}'", entity_label(world, entity), item.view());
}

}  // namespace

void describe(Describer<Shop>& type) {
  type.name("Shop", "Trades items. If it has a Team, only with its allies.");
  type.field("range", &Shop::range, "How near they must be.").unit("m").at_least(0);
  type.field("items", &Shop::items, "By default, all that have a price or a recipe.").names("item");
  type.field("refund", &Shop::refund, "The part of the price that it pays.").range(0, 1);
}

Bill bill_for(const WorldView& world, Entity entity, const SharedString& item) {
  Bill bill;
  add_to_bill(world, entity, item, 1, bill);
  return bill;
}

Entity shop_for(const WorldView& world, Entity entity, const SharedString& item) {
  const ItemKind* kind = find_kind(gameplay_file(world).items, item.view());
  const bool priced = kind != nullptr && !(kind->price.members().empty() && kind->recipe.empty());
  for (const Entity one : entities_having(world, {&type_of<Shop>()})) {
    const Shop& shop = *world.get<Shop>(one);
    const Standpoint keeper(world, one);
    if ((shop.items.empty() ? priced : std::ranges::contains(shop.items, item)) &&
        gap_to(world, world_position(world, one), entity) <= shop.range &&
        (keeper.team().empty() || keeper.counts(Whom::allies, entity))) {
      return one;
    }
  }
  return {};
}

Result<> buy_item(World& world, Entity entity, const SharedString& item, std::uint32_t count) {
  ORRERY_TRY(need_shop(world, entity, item));
  Bill bill;
  add_to_bill(world, entity, item, count, bill);
  ORRERY_TRY(can_afford(world, entity, bill.price));
  const ItemStack bought[] = {{item, count}};
  ORRERY_TRY(exchange_items(world, entity, bill.parts, bought));
  for (const auto& [currency, amount] : bill.price.members()) {
    add_currency(world, entity, currency, -amount.as_number());
  }
  return {};
}

Result<> sell_item(World& world, Entity entity, const SharedString& item, std::uint32_t count) {
  ORRERY_TRY_ASSIGN(const Shop* shop, need_shop(world, entity, item));
  const double share = double{shop->refund} * count;
  const ItemStack sold[] = {{item, count}};
  ORRERY_TRY(exchange_items(world, entity, sold, {}));
  for (const Bill bill = bill_for(world, {}, sold[0].item);
       const auto& [currency, amount] : bill.price.members()) {
    add_currency(world, entity, currency, amount.as_number() * share);
  }
  return {};
}

void gameplay::register_shops(Registry& registry) {
  logic::add_checked<Shop>(registry).needs<Transform>();
  registry.add_command<ItemOrder>(
      order_info("inventory.buy", "Buys from a Shop in range. Parts that it carries are used up.",
                 R"({"entity": "Knight", "item": "potion"})"),
      [](World& world, const ItemOrder& asked) {
        return done(buy_item(world, asked.entity, asked.item, asked.count));
      });
  registry.add_command<ItemOrder>(
      order_info("inventory.sell", "Sells to a Shop in range.",
                 R"({"entity": "Knight", "item": "sword"})"),
      [](World& world, const ItemOrder& asked) {
        return done(sell_item(world, asked.entity, asked.item, asked.count));
      });
}

}  // namespace orrery
