// A world of its own kind, with no project and no loader.

#include <orrery/world/ecs/system.hpp>

#include <cstdio>

using namespace orrery;

struct Stone {
  float height = 100;
  float speed = 0;
};

void describe(Describer<Stone>& type) {
  type.name("Stone", "It falls.");
  type.field("height", &Stone::height, "Above the ground.");
  type.field("speed", &Stone::speed, "Downwards.");
}

void fall(Query<Stone>& stones, Read<Clock> clock) {
  stones.each([&](Stone& stone) {
    stone.speed += 10 * clock->step();
    stone.height -= stone.speed * clock->step();
  });
}

Result<> play() {
  const auto schema = std::make_shared<Schema>();
  schema->add_component<Stone>();
  schema->add_system("fall", Stage::rules, fall);
  ORRERY_TRY(schema->finish());

  World world(schema);
  const Entity stone = world.spawn(Stone());
  ORRERY_TRY(world.step());
  World same(world.snapshot());
  World other(world.snapshot());
  other.edit<Stone>(stone)->speed = 5;
  for (World* each : {&world, &same, &other}) {
    while (each->tick() < 60) {
      ORRERY_TRY(each->step());
    }
    std::printf("%s %.2f\n", to_hex(each->hash()).c_str(), each->get<Stone>(stone)->height);
  }
  return {};
}

int main() {
  const Result<> played = play();
  std::fputs(played ? "" : played.error().message.c_str(), stderr);
  return played ? 0 : 1;
}
