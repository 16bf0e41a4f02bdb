#include "rules.hpp"

#include <orrery/base/log/log.hpp>
#include <orrery/base/math/scalar.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>

namespace orbits {
namespace {

constexpr float turn = 6.2831853F;

struct Orbit {
  float radius = 5;
  float period = 20;
  float angle = 0;
};

struct Ship {
  float speed = 6;
  float reach = 0.9F;
};

struct Comet {};

struct Caught {
  Vec3 place;
};

void describe(Describer<Orbit>& type) {
  type.name("Orbit", "Goes round the origin.");
  type.field("radius", &Orbit::radius, "Of the circle.").unit("m").at_least(0);
  type.field("period", &Orbit::period, "The time for one round.").unit("s").above(0);
  type.field("angle", &Orbit::angle, "Where it is now, from +X.").unit("rad");
}

void describe(Describer<Ship>& type) {
  type.name("Ship", "Flies by the action 'move', and catches comets.");
  type.field("speed", &Ship::speed, "At full throttle.").unit("m/s").at_least(0);
  type.field("reach", &Ship::reach, "How near a comet must be.").unit("m").above(0);
}

void describe(Describer<Comet>& type) {
  type.name("Comet", "A ship can catch it.");
}

void describe(Describer<Caught>& type) {
  type.name("Caught", "A ship has caught a comet.");
  type.field("place", &Caught::place, "Where.");
}

Vec3 place_on(const Orbit& orbit) {
  return Vec3{math::cos(orbit.angle), 0, -math::sin(orbit.angle)} * orbit.radius;
}

void revolve(Query<Transform, Orbit, Without<Ship>>& bodies, Read<Clock> clock) {
  bodies.each([&](Transform& transform, Orbit& orbit) {
    orbit.angle += turn * clock->step() / orbit.period;
    orbit.angle -= orbit.angle >= turn ? turn : 0;
    transform.position = place_on(orbit);
  });
}

void fly(Query<Transform, const Ship>& ships, Read<Input> input, Read<Clock> clock) {
  const Vec2 move = input->state("move").value * clock->step();
  ships.each([&](Transform& transform, const Ship& ship) {
    transform.position += Vec3{move.x, 0, -move.y} * ship.speed;
  });
}

void catch_comets(Query<const Transform, const Ship>& ships,
                  Query<const Transform, With<Comet>>& comets, Write<Tally> tally,
                  EventWriter<Caught> events, Read<Clock> clock, Deferred& deferred) {
  Tally now{.caught = tally.read().caught};
  comets.each([&](Entity entity, const Transform& comet) {
    bool near = false;
    ships.each([&](const Transform& at, const Ship& ship) {
      near |= length(at.position - comet.position) < ship.reach;
    });
    ++(near ? now.caught : now.left);
    if (near) {
      events.send({comet.position});
      deferred.despawn(entity);
    }
  });
  if (now.caught != tally.read().caught || now.left != tally.read().left) {
    now.won_at = now.left == 0 ? clock->tick + 1 : 0;
    *tally = now;
  }
}

Result<Value> launch_comet(World& world, const Orbit& orbit) {
  const Entity comet = world.spawn(
      Transform{.position = place_on(orbit), .scale = {0.4F, 0.4F, 0.4F}},
      MeshRenderer{.mesh = {"builtin:sphere"}, .emissive = {0.5F, 2, 3}}, orbit, Comet());
  refresh_world_transform(world, comet);
  return Value::object({{"entity", comet}});
}

}  // namespace

void describe(Describer<Tally>& type) {
  type.name("Tally", "How the hunt stands.");
  type.field("caught", &Tally::caught, "Comets so far.");
  type.field("left", &Tally::left, "Comets still in orbit.");
  type.field("won_at", &Tally::won_at, "The tick of the last catch; 0 until then.");
}

void declare_rules(Registry& registry) {
  registry.add_component<Orbit>().needs<Transform>();
  registry.add_component<Ship>().needs<Transform>();
  registry.add_component<Comet>().needs<Orbit>();
  registry.add_resource<Tally>();
  registry.add_event<Caught>();
  registry.add_system("orbits.revolve", Stage::rules, revolve);
  registry.add_system("orbits.fly", Stage::rules, fly);
  registry.add_system("orbits.catch", Stage::rules, catch_comets)
      .after("orbits.revolve")
      .after("orbits.fly");
  registry.add_command(
      {"comet.launch", Effect::edits, "Puts another comet in orbit.", R"({"radius": 7})"},
      launch_comet);
}

Result<> scatter_dust(World& world) {
  for (int count = 0; count < 400; ++count) {
    Random& random = world.edit_resource<RandomStreams>().stream("dust");
    const float radius = random.range(9.5F, 11);
    const Orbit orbit{radius, radius * radius, random.range(0, turn)};
    const float size = random.range(0.04F, 0.14F);
    world.spawn(Transform{.scale = {size, size, size}},
                MeshRenderer{.color = {0.6F, 0.5F, 0.4F, 1},
                             .emissive = {0.09F, 0.07F, 0.05F},
                             .casts_shadow = false},
                orbit);
  }
  return {};
}

Result<> log_result(World& world) {
  world.services().get<Log>().write(Severity::debug, "orbits", "the hunt is over",
                                    Value::object({{"caught", world.resource<Tally>().caught}}));
  return {};
}

}  // namespace orbits
