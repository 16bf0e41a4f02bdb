#include <orrery/sim/behavior/behavior.hpp>
#include <orrery/sim/gameplay/cameras.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/owner.hpp>

#include <kits/moba/controls.hpp>
#include <kits/moba/detail/parts.hpp>
#include <kits/moba/hero.hpp>
#include <kits/moba/orders.hpp>
#include <kits/moba/seats.hpp>

namespace orrery::moba {
namespace {

void set_bot(World& world, Entity hero, bool enabled) {
  if (auto* behavior = world.edit<Behavior>(hero)) {
    behavior->enabled = enabled;
  }
}

/// What the scene says of a hero that starts with a HeroControl stands, as does another's Owner.
Result<> take_seat(World& world, Entity hero, Entity view, std::uint32_t player) {
  if (!world.has<HeroControl>(hero)) {
    set_bot(world, hero, false);
    ORRERY_TRY(unless_refused(give_order(world, hero, {})));
  }
  if (!world.has<Owner>(hero)) {
    world.add(hero, Owner{net::agent_of(player)});
  }
  world.edit<HeroView>(view)->hero = hero;
  const HeroView parts = *world.get<HeroView>(view);
  world.add(hero, HeroControl{player, parts.camera, parts.shop, parts.recall});
  if (auto* camera = world.edit<TopDownCamera>(parts.camera)) {
    camera->target = hero;
    camera->focus = world_position(world, hero);
  }
  return {};
}

void leave_seat(World& world, Entity hero, std::uint32_t player) {
  world.remove<HeroControl>(hero);
  if (world.has<Owner>(hero) && net::player_of(world, hero) == player) {
    world.remove<Owner>(hero);
  }
  set_bot(world, hero, true);
}

Result<> seat_heroes(World& world, Query<With<HeroSeat>>& heroes, Query<With<HeroView>>& views) {
  const std::vector<Entity> all = views.entities();
  for (const Entity hero : heroes.entities()) {
    const std::uint32_t player = world.get<HeroSeat>(hero)->player;
    const auto view =
        std::ranges::find_if(all, [&](Entity one) { return net::player_of(world, one) == player; });
    if (view == all.end() && world.has<HeroControl>(hero)) {
      leave_seat(world, hero, player);
    } else if (view != all.end() && !world.alive(world.get<HeroView>(*view)->hero)) {
      ORRERY_TRY(take_seat(world, hero, *view, player));
    }
  }
  return {};
}

}  // namespace

void describe(Describer<HeroSeat>& type) {
  type.name("HeroSeat", "This hero is a player's while that is in the game, and else a bot's.");
  type.field("player", &HeroSeat::player, "Which player's.").range(1, max_players);
}

void describe(Describer<HeroView>& type) {
  type.name("HeroView", "The root of one player's camera and interface.");
  type.field("camera", &HeroView::camera, "For the hero's HeroControl.");
  type.field("shop", &HeroView::shop, "Likewise.");
  type.field("recall", &HeroView::recall, "Likewise.").names("ability");
  type.field("hero", &HeroView::hero, "It is set to the one whose HeroSeat names its owner.");
}

Entity hero_shown_by(const WorldView& world, Entity widget) {
  for (; widget; widget = parent_of(world, widget)) {
    if (const auto* view = world.get<HeroView>(widget)) {
      return view->hero;
    }
  }
  const std::vector<Entity> played = Query<With<HeroControl>>(world).entities();
  return played.empty() ? Entity() : played[0];
}

void register_seats(Registry& registry) {
  registry.add_component<HeroSeat>().needs<Hero>();
  logic::add_checked<HeroView>(registry).sent_to(Audience::owner);
  registry.add_system("moba.seats", Stage::input, seat_heroes).after("input.follow_contexts");
}

}  // namespace orrery::moba
