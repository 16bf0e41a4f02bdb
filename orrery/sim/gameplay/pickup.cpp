#include <orrery/sim/gameplay/detail/item_order.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/inventory.hpp>
#include <orrery/sim/gameplay/pickup.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/spawner.hpp>
#include <orrery/sim/gameplay/team.hpp>

namespace orrery {
namespace {

using namespace gameplay;

/// Measured to the nearest point of an upright body, since pickups often float.
bool reaches_pickup(const WorldView& world, Entity taker, Vec3 place, float radius) {
  const auto* health = world.get<Health>(taker);
  Vec3 body = world_position(world, taker);
  body.y = std::clamp(place.y, body.y, body.y + (health != nullptr ? *health : Health()).height);
  return length(body - place) <= radius;
}

Result<> check_pickup(World& world, Entity entity) {
  return check_amounts(world.get<Pickup>(entity)->currencies);
}

Result<Value> drop_item(World& world, const ItemOrder& asked) {
  ORRERY_TRY_ASSIGN(const ItemKind* kind, need_item(world, asked.item));
  if (count_items(world, asked.entity, asked.item.view()) < asked.count) {
    return logic::refuse("{} has too few '{}'", entity_label(world, asked.entity),
                         asked.item.view());
  }
  ORRERY_TRY_ASSIGN(const Entity dropped,
                    spawn_prefab(world, kind->prefab.path, world_position(world, asked.entity)));
  const auto* own = world.get<Pickup>(dropped);
  Pickup pickup = own != nullptr ? *own : Pickup();
  pickup.item = asked.item;
  pickup.count = asked.count;
  pickup.dropped_by = asked.entity;
  world.add(dropped, pickup);
  const ItemStack taken[] = {{asked.item, asked.count}};
  ORRERY_TRY(exchange_items(world, asked.entity, taken, {}));
  return Value::object({{"pickup", dropped}});
}

}  // namespace

void describe(Describer<Pickup>& type) {
  type.name("Pickup", "Is taken by whoever comes near with an Inventory or a Purse.");
  type.field("item", &Pickup::item, "It stays if there is no room.").names("item");
  type.field("count", &Pickup::count, "Of that item.").range(1, 1e6);
  type.field("currencies", &Pickup::currencies, "For the Purse.").names("currency");
  type.field("effect", &Pickup::effect, "It is put on the taker.").names("effect");
  type.field("radius", &Pickup::radius, "How near.").unit("m").at_least(0);
  type.field("team", &Pickup::team, "The only one that can take it.").names("team");
  type.field("dropped_by", &Pickup::dropped_by, "Who must walk away before taking it.");
  type.field("taken", &Pickup::taken, "It is despawned in the next tick.");
}

void describe(Describer<PickedUp>& type) {
  type.name("PickedUp", "A Pickup has been taken. It is still there.");
  type.field("entity", &PickedUp::entity, "By whom.");
  type.field("pickup", &PickedUp::pickup, "Which.");
  type.field("item", &PickedUp::item, "If it had one.").names("item");
}

Result<> gameplay::step_pickup(Turn& turn, Entity entity) {
  World& world = turn.world;
  const Pickup pickup = *world.get<Pickup>(entity);
  const Vec3 here = world_position(world, entity);
  if (pickup.taken) {
    world.despawn(entity);
    return {};
  }
  if (pickup.dropped_by && !reaches_pickup(world, pickup.dropped_by, here, pickup.radius)) {
    world.edit<Pickup>(entity)->dropped_by = {};
  }
  if (!turn.collectors) {
    turn.collectors = entities_having(world, {&type_of<Inventory>(), &type_of<Purse>()});
  }
  const ItemStack given[] = {{pickup.item, pickup.count}};
  for (const Entity taker : *turn.collectors) {
    if (!reaches_pickup(world, taker, here, pickup.radius) || taker == pickup.dropped_by ||
        taker == entity || !is_living(world, taker) ||
        (!pickup.team.empty() && team_of(world, taker) != pickup.team) ||
        (!pickup.currencies.members().empty() && !world.has<Purse>(taker)) ||
        (!pickup.item.empty() && !exchange_items(world, taker, {}, given))) {
      continue;
    }
    for (const auto& [currency, amount] : pickup.currencies.members()) {
      add_currency(world, taker, currency, amount.as_number());
    }
    world.edit<Pickup>(entity)->taken = true;
    world.send(PickedUp{taker, entity, pickup.item});
    return pickup.effect.empty() ? Result<>() : add_effect(world, {taker, pickup.effect});
  }
  return {};
}

void gameplay::register_pickups(Registry& registry) {
  logic::add_checked<Pickup, check_pickup>(registry).needs<Transform>();
  registry.add_event<PickedUp>();
  registry.add_command(order_info("inventory.drop", "Leaves items where it stands, as a Pickup.",
                                  R"({"entity": "Knight", "item": "potion"})"),
                       drop_item);
}

}  // namespace orrery
