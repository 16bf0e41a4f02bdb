#include <orrery/sim/gameplay/cameras.hpp>
#include <orrery/sim/gameplay/inventory.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/gui/widget.hpp>

#include <kits/moba/controls.hpp>
#include <kits/moba/detail/parts.hpp>
#include <kits/moba/hero.hpp>
#include <kits/moba/orders.hpp>

namespace orrery::moba {
namespace {

constexpr std::size_t ability_keys = 4;
constexpr std::size_t item_keys = 6;
/// How near to a body the pointer must be to mean it.
constexpr float pointer_reach = 0.6F;

/// A body stands up from the ground, so the pointer is taken as a line towards the camera.
Entity under_pointer(const WorldView& world, Entity hero, Whom whom, Vec3 ground) {
  const Entity camera = world.get<HeroControl>(hero)->camera;
  const Vec3 up = normalize(world_position(world, camera) - ground);
  const Vec3 lean = world.alive(camera) && up.y > 0.2F ? up / up.y : Vec3{0, 1, 0};
  const Standpoint standpoint(world, hero);
  Entity best;
  float least = pointer_reach;
  for (const auto [unit, gap] : UnitGrid(world).within(ground, 6)) {
    const Health& health = *world.get<Health>(unit);
    const Vec3 feet = world_position(world, unit);
    for (const float part : {0.0F, 0.5F, 1.0F}) {
      const float height = health.height * part;
      const float off = length(ground + lean * height - feet - Vec3{0, height, 0}) - health.radius;
      if (off < least && standpoint.can_target(whom, unit)) {
        least = off;
        best = unit;
      }
    }
  }
  return best;
}

/// An ability goes off at once, at whatever is under the pointer.
Result<> cast_at_pointer(World& world, Entity hero, HeroOrder order, const SharedString& ability,
                         Vec3 ground) {
  const AbilityKind* kind = find_kind(gameplay_file(world).abilities, ability.view());
  order.point = ground;
  if (kind != nullptr && kind->aim == AbilityAim::entity) {
    order.target = under_pointer(world, hero, kind->targets, ground);
  }
  return unless_refused(give_order(world, hero, order));
}

Result<> obey_keys(World& world, Entity hero, const Input& input, Vec3 ground) {
  const HeroControl control = *world.get<HeroControl>(hero);
  const auto pressed = [&](std::string_view name, std::size_t index) {
    return input.state(format_text("{}_{}", name, index + 1), control.player).pressed;
  };
  const SharedArray<AbilitySlot> slots = world.get<Abilities>(hero)->slots;
  for (std::size_t i = 0; i < std::min(slots.size(), ability_keys); ++i) {
    const SharedString& ability = slots[i].ability;
    if (pressed("learn", i)) {
      ORRERY_TRY(unless_refused(learn_ability(world, hero, ability)));
    } else if (pressed("ability", i)) {
      ORRERY_TRY(cast_at_pointer(world, hero, {.order = OrderKind::cast, .ability = ability},
                                 ability, ground));
    }
  }
  const SharedArray<ItemStack> items = world.get<Inventory>(hero)->items;
  for (std::size_t i = 0; i < std::min(items.size(), item_keys); ++i) {
    const ItemKind* kind = find_kind(gameplay_file(world).items, items[i].item.view());
    if (kind != nullptr && pressed("item", i)) {
      ORRERY_TRY(cast_at_pointer(world, hero, {.order = OrderKind::use, .item = kind->name},
                                 kind->use, ground));
    }
  }
  return {};
}

Result<> obey_pointer(World& world, Entity hero, const Input& input, Vec3 ground) {
  const HeroControl control = *world.get<HeroControl>(hero);
  const auto state = [&](std::string_view name) { return input.state(name, control.player); };
  const HeroOrder& doing = *world.get<HeroOrder>(hero);
  if (const bool moves = state("command").pressed; moves || state("attack_move").pressed) {
    const Entity enemy = under_pointer(world, hero, Whom::enemies, ground);
    const OrderKind kind = moves ? OrderKind::move : OrderKind::attack_move;
    return give_order(world, hero, {enemy ? OrderKind::attack : kind, enemy, ground});
  }
  if (state("stop").pressed) {
    return give_order(world, hero, {});
  }
  if (state("recall").pressed) {
    return give_order(world, hero, {.order = OrderKind::cast, .ability = control.recall});
  }
  if (state("command").held() && doing.order == OrderKind::move && is_time_to_look(world)) {
    return give_order(world, hero, {.order = OrderKind::move, .point = ground});
  }
  return {};
}

void obey_view_keys(World& world, Entity hero, const Input& input) {
  const auto state = [&](std::string_view name) {
    return input.state(name, world.get<HeroControl>(hero)->player);
  };
  if (state("lock_camera").pressed) {
    bool& locked = world.edit<HeroControl>(hero)->locked;
    locked = !locked;
  }
  const HeroControl& control = *world.get<HeroControl>(hero);
  const Entity followed = control.locked || state("center_camera").held() ? hero : Entity();
  if (const auto* camera = world.get<TopDownCamera>(control.camera);
      camera != nullptr && camera->target != followed) {
    world.edit<TopDownCamera>(control.camera)->target = followed;
  }
  if (auto* shop = state("shop").pressed ? world.edit<UiWidget>(control.shop) : nullptr) {
    shop->visible = !shop->visible;
  }
}

Result<> obey_players(World& world, Query<With<HeroControl>>& controlled) {
  const Input input = world.resource<Input>();
  for (const Entity hero : controlled.entities()) {
    obey_view_keys(world, hero, input);
    const Vec2 point = input.state("point", world.get<HeroControl>(hero)->player).value;
    const Vec3 ground{point.x, world_position(world, hero).y, point.y};
    ORRERY_TRY(unless_refused(obey_pointer(world, hero, input, ground)));
    ORRERY_TRY(obey_keys(world, hero, input, ground));
  }
  return {};
}

}  // namespace

void describe(Describer<HeroControl>& type) {
  type.name("HeroControl", "A player's actions give this hero its orders.");
  type.field("player", &HeroControl::player, "Whose actions.").range(1, max_players);
  type.field("camera", &HeroControl::camera, "It has a TopDownCamera.");
  type.field("shop", &HeroControl::shop, "The widget that the action `shop` shows and hides.");
  type.field("recall", &HeroControl::recall, "What the action `recall` casts.").names("ability");
  type.field("locked", &HeroControl::locked, "The camera follows the hero.");
}

void register_controls(Registry& registry) {
  logic::add_checked<HeroControl>(registry).sent_to(Audience::owner).needs<Hero>();
  registry.add_system("moba.controls", Stage::gameplay, obey_players).after("moba.heroes");
}

}  // namespace orrery::moba
