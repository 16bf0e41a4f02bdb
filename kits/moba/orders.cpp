#include <orrery/sim/gameplay/inventory.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/sim/nav/agent.hpp>

#include <kits/moba/detail/parts.hpp>
#include <kits/moba/hero.hpp>
#include <kits/moba/objectives.hpp>
#include <kits/moba/orders.hpp>

namespace orrery::moba {
namespace {

/// How far beyond its weapon's range a hero on an attack-move looks for enemies.
constexpr float attack_move_reach = 4;
/// A cast that takes longer is a channel, which any order breaks.
constexpr float longest_unbroken_cast = 0.6F;

/// The ability that a `cast` or a `use` comes to.
Result<AbilitySlot> slot_for(const WorldView& world, Entity hero, const HeroOrder& order) {
  if (order.order == OrderKind::cast) {
    if (const AbilitySlot* slot = find_slot(world, hero, order.ability.view())) {
      return *slot;
    }
    return logic::refuse("the hero has no ability '{}'", order.ability.view());
  }
  const ItemKind* kind = find_kind(gameplay_file(world).items, order.item.view());
  const auto& items = world.get<Inventory>(hero)->items;
  const auto* stack = std::ranges::find(items, order.item, &ItemStack::item);
  if (kind == nullptr || kind->use.empty() || stack == items.end()) {
    return logic::refuse("the hero has no '{}' that can be used", order.item.view());
  }
  return AbilitySlot{kind->use, 1, stack->cooldown};
}

void walk_to(World& world, Entity hero, Vec3 point) {
  if (const NavAgent& agent = *world.get<NavAgent>(hero);
      agent.order != NavOrder::go || length(agent.destination - point) > 0.3F) {
    order_agent(world, hero, NavOrder::go, point);
  }
}

/// Casts, or walks into range. True once it has cast.
Result<bool> try_cast(World& world, Entity hero, const HeroOrder& order) {
  ORRERY_TRY_ASSIGN(const AbilitySlot slot, slot_for(world, hero, order));
  ORRERY_TRY(can_cast(world, hero, slot));
  const AbilityKind& kind = *find_kind(gameplay_file(world).abilities, slot.ability.view());
  const Standpoint standpoint(world, hero);
  AimedAt aim{order.target, order.target ? std::nullopt : order.point};
  if (kind.aim == AbilityAim::entity && kind.targets == Whom::allies &&
      !standpoint.can_target(Whom::allies, aim.target)) {
    aim = {hero};
  }
  if (aim.target && !standpoint.can_target(
                        kind.aim == AbilityAim::entity ? kind.targets : Whom::anyone, aim.target)) {
    return logic::refuse("'{}' cannot be cast at that entity", slot.ability.view());
  }
  const Vec3 here = world_position(world, hero);
  const AbilityTerms terms = ability_terms(world, hero, slot.ability.view(), slot.level);
  if (aim.target && length(world_position(world, aim.target) - here) > terms.range) {
    walk_to(world, hero, world_position(world, aim.target));
    return false;
  }
  if (aim.point) {
    aim.point =
        here + normalize(*aim.point - here) * std::min(length(*aim.point - here), terms.range);
  }
  ORRERY_TRY(order.order == OrderKind::cast ? cast_ability(world, hero, slot.ability, aim)
                                            : use_item(world, hero, order.item, aim));
  if (terms.cast_seconds > longest_unbroken_cast ||
      world.get<HeroOrder>(hero)->order >= OrderKind::cast) {
    order_agent(world, hero, NavOrder::stop);
    *world.edit<HeroOrder>(hero) = {};
  }
  return true;
}

/// Attacks the nearest enemy that is no monster. True if there is one.
bool attack_nearest(World& world, Entity hero, const UnitGrid& units, float reach) {
  const Standpoint standpoint(world, hero);
  const float range = world.get<Weapon>(hero)->range + reach;
  return std::ranges::any_of(
      units.within(world_position(world, hero), range), [&](const UnitGrid::Found& unit) {
        return standpoint.can_target(Whom::enemies, unit.entity) &&
               !world.has<Monster>(unit.entity) && order_attack(world, hero, {unit.entity});
      });
}

/// True while the order goes on.
Result<bool> pursue_order(World& world, Entity hero, const UnitGrid* units) {
  const HeroOrder order = *world.get<HeroOrder>(hero);
  const Weapon& weapon = *world.get<Weapon>(hero);
  if (world.has<Casting>(hero)) {
    return true;
  }
  switch (order.order) {
    case OrderKind::stop:
      // It defends itself, and does not give chase.
      if (weapon.target && !weapon.swing &&
          gap_to(world, world_position(world, hero), weapon.target) > weapon.range) {
        stop_unit(world, hero);
      } else if (!weapon.target && units != nullptr &&
                 nav_status(world, hero) != NavStatus::moving) {
        attack_nearest(world, hero, *units, 0);
      }
      return true;
    case OrderKind::move:
      return nav_status(world, hero) == NavStatus::moving;
    case OrderKind::attack:
      return weapon.target == order.target;
    case OrderKind::attack_move:
      if (weapon.target || units == nullptr ||
          attack_nearest(world, hero, *units, attack_move_reach)) {
        return true;
      }
      walk_to(world, hero, order.point.value_or(Vec3()));
      return nav_status(world, hero) == NavStatus::moving;
    default:
      const Result<bool> cast = try_cast(world, hero, order);
      ORRERY_TRY(unless_refused(cast.transform([](bool) {})));
      if (!cast) {
        order_agent(world, hero, NavOrder::stop);
      }
      return cast.has_value();
  }
}

Result<> pursue_orders(World& world, Query<With<Hero>>& heroes) {
  const auto units = is_time_to_look(world) ? std::optional(UnitGrid(world)) : std::nullopt;
  for (const Entity hero : game_step(world) > 0 ? heroes.entities() : std::vector<Entity>()) {
    ORRERY_TRY_ASSIGN(const bool going, is_living(world, hero)
                                            ? pursue_order(world, hero, units ? &*units : nullptr)
                                            : false);
    if (!going && world.get<HeroOrder>(hero)->order != OrderKind::stop) {
      *world.edit<HeroOrder>(hero) = {};
    }
  }
  return {};
}

struct GiveOrder {
  Entity entity;
  OrderKind order = OrderKind::stop;
  Entity target;
  std::optional<Vec3> point;
  SharedString ability;
  SharedString item;
};

template <class Self>
void describe_order(Describer<Self>& type) {
  type.field("target", &Self::target, "To attack, to cast at, or to whose place to go.");
  type.field("point", &Self::point, "To go to, or to cast towards.");
  type.field("ability", &Self::ability, "For `cast`.").names("ability");
  type.field("item", &Self::item, "For `use`.").names("item");
}

void describe(Describer<GiveOrder>& type) {
  type.name("moba.order", "");
  type.field("entity", &GiveOrder::entity, "A hero.").required();
  type.field("order", &GiveOrder::order, "What to do.").required();
  describe_order(type);
}

Result<Value> order_hero(World& world, const GiveOrder& asked) {
  ORRERY_TRY(logic::check_names(world, type_of<GiveOrder>(), &asked));
  ORRERY_TRY(give_order(world, asked.entity,
                        {asked.order, asked.target, asked.point, asked.ability, asked.item}));
  return Value();
}

}  // namespace

void describe(Describer<OrderKind>& type) {
  type.name("OrderKind", "What a hero can be told to do.");
  type.values({"stop", "move", "attack", "attack_move", "cast", "use"});
}

void describe(Describer<HeroOrder>& type) {
  type.name("HeroOrder", "What a hero is doing. Give it another with moba.order.");
  type.field("order", &HeroOrder::order, "It is `stop` again when that is done.");
  describe_order(type);
}

void describe(Describer<Ordered>& type) {
  type.name("Ordered", "A hero has been sent somewhere, or against somebody.");
  type.field("entity", &Ordered::entity, "Which.");
  type.field("order", &Ordered::order, "To do what.");
  type.field("point", &Ordered::point, "Where.");
}

Result<> give_order(World& world, Entity hero, const HeroOrder& order) {
  ORRERY_TRY(logic::need<Hero>(world, hero));
  if (!is_living(world, hero)) {
    return logic::refuse("the hero is dead");
  }
  HeroOrder kept = order;
  if (order.order == OrderKind::stop) {
    stop_unit(world, hero);
  } else if (order.order >= OrderKind::cast) {
    // A cast that needs no walk leaves the last order standing.
    ORRERY_TRY_ASSIGN(const bool done, try_cast(world, hero, order));
    if (done) {
      return {};
    }
  } else {
    if (order.target && Standpoint(world, hero).sees(order.target)) {
      kept.point = world_position(world, order.target);
    }
    if (!kept.point || (order.order == OrderKind::attack && !order.target)) {
      return logic::refuse("that order needs a target that is seen{}",
                           order.order == OrderKind::attack ? "" : ", or a point");
    }
    if (order.order == OrderKind::attack) {
      ORRERY_TRY(order_attack(world, hero, {order.target}));
    } else if (order.order == OrderKind::move || world.get<HeroOrder>(hero)->order != order.order ||
               !world.get<Weapon>(hero)->target) {
      walk_to(world, hero, *kept.point);
    }
    if (const auto* cast = world.get<Casting>(hero);
        cast != nullptr &&
        ability_terms(world, hero, cast->ability.view(), cast->level).cast_seconds >
            longest_unbroken_cast) {
      cancel_cast(world, hero);
    }
    world.send(Ordered{hero, order.order, *kept.point});
  }
  *world.edit<HeroOrder>(hero) = kept;
  return {};
}

void register_orders(Registry& registry) {
  logic::add_checked<HeroOrder>(registry).sent_to(Audience::owner);
  registry.add_event<Ordered>();
  registry.add_system("moba.orders", Stage::gameplay, pursue_orders).after("moba.widgets");
  registry.add_command(
      order_info("moba.order", "Has a hero move, attack or cast. It walks into range first.",
                 R"({"entity": "Knight", "order": "attack_move", "point": [0, 0, 0]})"),
      order_hero);
}

}  // namespace orrery::moba
