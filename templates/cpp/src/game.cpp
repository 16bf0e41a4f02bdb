#include <orrery/host/loader/game.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>

using namespace orrery;

struct Walker {
  float speed = 4;
};

void describe(Describer<Walker>& type) {
  type.name("Walker", "Goes where the action 'move' points.");
  type.field("speed", &Walker::speed, "How fast.").unit("m/s").at_least(0);
}

void walk(Query<Transform, const Walker>& walkers, Read<Input> input, Read<Clock> clock) {
  const Vec2 move = input->state("move").value * clock->step();
  walkers.each([&](Transform& transform, const Walker& walker) {
    transform.position += Vec3{move.x, 0, -move.y} * walker.speed;
  });
}

Game orrery::make_game() {
  return {.declare = [](Registry& registry) {
    registry.add_component<Walker>().needs<Transform>();
    registry.add_system("game.walk", Stage::rules, walk);
  }};
}
