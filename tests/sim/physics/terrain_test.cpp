#include <orrery/base/core/random.hpp>
#include <orrery/world/terrain/ground.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {
namespace {

class OnTerrain : public Physics {
 protected:
  OnTerrain() {
    // It is turned and stretched, neither of which may count.
    world.add(land, Transform{{7, 2, -3}, Quat::from_axis_angle({0, 1, 0}, 1), {2, 3, 2}});
    world.add(land, Terrain{.size = 200, .resolution = 128, .noise = {.height = 4, .octaves = 4}});
    refresh_world_transform(world, land);
  }

  float ground(float x, float z) {
    return ground_at(must(placed_terrains(world)), x, z).value_or({}).point.y;
  }
  float clearance(Entity entity) {
    const Vec3 place = position(entity);
    return place.y - ground(place.x, place.z);
  }
  Vec3 above(float x, float z, float height) { return {x, ground(x, z) + height, z}; }

  Entity land = world.spawn();
};

TEST_F(OnTerrain, RaysMeetItsHeightsBeforeAndAfterAStepAndABrush) {
  Random random{5};
  for (int round = 0; round < 4; ++round) {
    for (int ray = 0; ray < 50; ++ray) {
      const float x = random.range(-30, 30);
      const float z = random.range(-30, 30);
      ASSERT_NEAR(height_at(x, z), ground(x, z), 1e-4F) << round;
    }
    if (round == 1) {
      const float before = ground(0, 0);
      must(call("terrain.brush", R"({"at": [0, 0], "radius": 30, "strength": 9})"));
      EXPECT_NEAR(ground(0, 0), before + 9, 0.1F);
    } else {
      run(1);
    }
  }
  EXPECT_TRUE(rays({108, 50, 0}).empty());
  world.remove<Terrain>(land);
  EXPECT_TRUE(rays({0, 50, 0}).empty());
}

TEST_F(OnTerrain, ACharacterWalksOverItAndRisesWithIt) {
  const Entity walker = add_character(world, above(-40, 0, 0.1F), {.move = {5, 0, 2}});
  run(20);
  for (int tick = 0; tick < 400; ++tick) {
    run(1);
    ASSERT_TRUE(world.get<Character>(walker)->grounded) << tick;
    ASSERT_NEAR(clearance(walker), 0, 0.06F) << tick;
  }
  EXPECT_GT(position(walker).x, -7);
  const float low = position(walker).y;
  must(call("terrain.brush", R"({"at": [-5, 14], "radius": 60, "strength": 20, "hardness": 0.5})"));
  run(10);
  EXPECT_NEAR(position(walker).y, low + 20, 0.5F);
  EXPECT_NEAR(clearance(walker), 0, 0.06F);
}

TEST_F(OnTerrain, ACarDrivesOverIt) {
  const Entity car = add_car(world, above(0, 60, 1));
  run(60);
  world.edit<Vehicle>(car)->throttle = 0.6F;
  run(360);
  EXPECT_LT(position(car).z, 30);
  EXPECT_NEAR(clearance(car), 0.7F, 0.25F);
  EXPECT_TRUE(fork_tracks(10));
}

TEST_F(OnTerrain, BodiesLandOnItAndFollowItDown) {
  const Entity box = add_body(world, {above(0, 0, 3)});
  const Entity bullet =
      add_body(world, {above(20, 0, 30)}, {.velocity = {0, -900, 0}, .continuous = true},
               {.half_extents = {0.1F, 0.1F, 0.1F}});
  run(240);
  EXPECT_NEAR(clearance(box), 0.5F, 0.05F);
  EXPECT_NEAR(clearance(bullet), 0.1F, 0.05F);
  EXPECT_TRUE(all_asleep());
  must(call("terrain.brush", R"({"mode": "lower", "at": [0, 0], "strength": 3, "hardness": 0.7})"));
  EXPECT_GT(clearance(box), 3);
  run(120);
  EXPECT_NEAR(clearance(box), 0.5F, 0.05F);
}

TEST_F(OnTerrain, AForkTracksItWhateverHasHappenedSinceTheLastStep) {
  for (int index = 0; index < 8; ++index) {
    add_body(world, {above(static_cast<float>(index) * 2, 0, 1)}, {.velocity = {1, 0, 3}},
             {.shape = index % 2 == 0 ? ColliderShape::sphere : ColliderShape::box});
  }
  run(30);
  EXPECT_TRUE(fork_tracks(20));
  must(call("terrain.brush", R"({"at": [6, 3], "strength": 0.2})"));
  EXPECT_TRUE(fork_tracks(20));

  // The fork's first query sees an edit that is then taken back.
  const Terrain kept = *world.get<Terrain>(land);
  must(call("terrain.brush", R"({"mode": "lower", "at": [6, 3], "radius": 40, "strength": 5})"));
  World fork(world.snapshot());
  must(must(physics_registry()->command("physics.raycast"))
           ->call(fork, Value::object({{"origin", Value::array({0, 50, 0})},
                                       {"direction", Value::array({0, -1, 0})}})));
  for (World* each : {&world, &fork}) {
    *each->edit<Terrain>(land) = kept;
    for (int tick = 0; tick < 20; ++tick) {
      must(each->step());
    }
  }
  EXPECT_EQ(fork.hash(), world.hash());

  world.despawn(land);
  EXPECT_TRUE(fork_tracks(20));
}

TEST_F(OnTerrain, ItCannotBeAnotherKindOfBody) {
  EXPECT_TRUE(refuses(
      [&] {
        world.add(land, RigidBody{});
        return land;
      },
      "its own collider"));
}

}  // namespace
}  // namespace orrery::test
