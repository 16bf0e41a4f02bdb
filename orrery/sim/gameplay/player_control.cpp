#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/player_control.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>

namespace orrery {
namespace {

using namespace gameplay;

/// How near to somebody's side the pointer must be to mean them.
constexpr float pointing_reach = 0.7F;
constexpr float turning_rate = 14;

/// On the ground, and no longer than 1. Up on the stick is up in the camera's picture.
Vec3 steered_way(const WorldView& world, Entity camera, Vec2 stick) {
  const Vec3 right = normalize(world_matrix(world, camera).x * Vec3{1, 0, 1}, {1, 0, 0});
  const Vec3 way = right * stick.x + Vec3{right.z, 0, -right.x} * stick.y;
  return way / std::max(length(way), 1.0F);
}

void steer(World& world, Entity entity, const PlayerControl& control, Vec3 way, bool jumps) {
  const float seconds = game_step(world);
  if (const auto* agent = world.get<NavAgent>(entity)) {
    const bool driven = agent->order == NavOrder::drive;
    if (way != Vec3() ? !driven || agent->destination != way : driven) {
      order_agent(world, entity, way != Vec3() ? NavOrder::drive : NavOrder::stop, way);
    }
    return;
  }
  if (const auto* character = world.get<Character>(entity)) {
    if (character->move != way * control.speed || jumps) {
      world.edit<Character>(entity)->move = way * control.speed;
      world.edit<Character>(entity)->jump |= jumps;
    }
  } else if (way != Vec3()) {
    set_world_position(world, entity,
                       world_position(world, entity) + way * (control.speed * seconds));
  }
  if (control.turns && way != Vec3()) {
    set_world_rotation(
        world, entity,
        lerp(world_matrix(world, entity).rotation(), Quat::look_along(normalize(way)),
             1 - math::exp(-turning_rate * seconds)));
  }
}

/// Who is under the pointer, or with no pointer, the Targeting's target.
Entity pointed_at(const WorldView& world, Entity entity, Whom whom, std::optional<Vec3> point) {
  if (!point) {
    const auto* targeting = world.get<Targeting>(entity);
    return targeting != nullptr ? targeting->target : Entity();
  }
  const Standpoint standpoint(world, entity);
  for (const UnitGrid::Found& unit : UnitGrid(world).within(*point, pointing_reach)) {
    if (standpoint.can_target(whom, unit.entity)) {
      return unit.entity;
    }
  }
  return {};
}

Result<> cast_slot(World& world, Entity entity, std::size_t number, std::optional<Vec3> point) {
  const auto* abilities = world.get<Abilities>(entity);
  if (abilities == nullptr || number >= abilities->slots.size()) {
    return {};
  }
  const AbilitySlot slot = abilities->slots[number];
  const AbilityKind* kind = find_kind(gameplay_file(world).abilities, slot.ability.view());
  const Affine place = world_matrix(world, entity);
  const Vec3 way = point ? *point - place.origin : normalize(-place.z) * 10;
  const float range = ability_terms(world, entity, slot.ability.view(), slot.level).range;
  return cast_ability(
      world, entity, slot.ability,
      {pointed_at(world, entity, kind != nullptr ? kind->targets : Whom::enemies, point),
       place.origin + normalize(way) * std::min(length(way), range)});
}

Result<> unless_refused(const Result<>& result) {
  return result || result.error().code == "refused" ? Result<>() : result;
}

Result<> obey_player(World& world, Entity entity) {
  const PlayerControl control = *world.get<PlayerControl>(entity);
  const Input input = world.resource<Input>();
  const bool able = control.enabled && is_living(world, entity);
  const auto state = [&](const SharedString& action) {
    return able && !action.empty() ? input.state(action.view(), control.player) : ActionState();
  };
  if (!control.move.empty()) {
    const auto* casting = world.get<Casting>(entity);
    const bool free =
        !is_blocked(world, entity, Activity::move) && (casting == nullptr || casting->left == 0);
    steer(world, entity, control,
          steered_way(world, control.camera, free ? state(control.move).value : Vec2()),
          free && state(control.jump).pressed);
  }
  std::optional<Vec3> point;
  if (const Vec2 ground = state(control.aim).value; !control.aim.empty()) {
    point = Vec3{ground.x, world_position(world, entity).y, ground.y};
  }
  if (const ActionState go = state(control.go); point && (go.pressed || go.held())) {
    const auto* weapon = world.get<Weapon>(entity);
    const auto* agent = world.get<NavAgent>(entity);
    const Entity enemy = weapon != nullptr && go.pressed
                             ? pointed_at(world, entity, Whom::enemies, point)
                             : Entity();
    if (enemy) {
      ORRERY_TRY(unless_refused(order_attack(world, entity, {enemy})));
    } else if (agent != nullptr && (go.pressed || (agent->order == NavOrder::go &&
                                                   length(agent->destination - *point) > 0.5F))) {
      order_agent(world, entity, NavOrder::go, *point);
    }
  }
  if (const ActionState attack = state(control.attack); attack.pressed || attack.held()) {
    ORRERY_TRY(unless_refused(order_attack(world, entity, {.point = point})));
  }
  for (std::size_t i = 0; i < control.abilities.size(); ++i) {
    if (state(control.abilities[i]).pressed) {
      ORRERY_TRY(unless_refused(cast_slot(world, entity, i, point)));
    }
  }
  return {};
}

Result<> obey_players(World& world, Query<With<PlayerControl>>& controlled) {
  for (const Entity entity : controlled.entities()) {
    ORRERY_TRY(game_step(world) > 0 ? obey_player(world, entity) : Result<>());
  }
  return {};
}

}  // namespace

void describe(Describer<PlayerControl>& type) {
  using Self = PlayerControl;
  type.name("PlayerControl", "A player's actions move it: by NavAgent, Character or Transform.");
  type.field("player", &Self::player, "Whose actions.").range(1, max_players);
  type.field("enabled", &Self::enabled, "If not, it is as though nothing were pressed.");
  type.field("move", &Self::move, "A vector. Up is -Z, or away from the camera.").names("action");
  type.field("camera", &Self::camera, "That camera.");
  type.field("speed", &Self::speed, "A NavAgent has its own.").unit("m/s").range(0, 1000);
  type.field("turns", &Self::turns, "It faces the way that it moves. A NavAgent turns itself.");
  type.field("jump", &Self::jump, "A button, for a Character.").names("action");
  type.field("aim", &Self::aim, "A vector: X and Z on the ground, as mouse:ground gives.")
      .names("action");
  type.field("go", &Self::go, "A button: its NavAgent goes to the aim, or attacks who is there.")
      .names("action");
  type.field("attack", &Self::attack, "A button: it strikes towards the aim, or else ahead.")
      .names("action");
  type.field("abilities", &Self::abilities, "A button for each slot.").names("action");
}

void gameplay::register_player_control(Registry& registry) {
  logic::add_checked<PlayerControl>(registry).needs<Transform>();
  registry.add_system("gameplay.control", Stage::gameplay, obey_players)
      .before("logic.delayed")
      .only_for<PlayerControl>();
}

}  // namespace orrery
