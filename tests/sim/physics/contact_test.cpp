#include <orrery/world/assets/assets.hpp>
#include <orrery/world/scene/editing.hpp>
#include <tests/sim/physics/fixture.hpp>
#include <tests/support/folders.hpp>

namespace orrery::test {
namespace {

using Contacts = Physics;

TEST_F(Contacts, OneBeginsWithItsImpactAndEndsOnce) {
  const Entity ground = add_ground(world);
  const Entity ball =
      add_body(world, {{2, 1, 0}}, {.mass = 3, .velocity = {0, -5, 0}, .gravity_scale = 0},
               {.shape = ColliderShape::sphere, .restitution = 0.5F});
  run(30);
  ASSERT_EQ(collisions.size(), 1U);
  EXPECT_TRUE(near(collisions[0].point, {2, 0, 0}, 0.09F));
  EXPECT_TRUE(near(collisions[0].normal, {0, 1, 0}, 1e-4F));
  EXPECT_NEAR(collisions[0].impulse, 3 * 5 * 1.5, 0.01);
  EXPECT_EQ(ended, (std::vector<CollisionEnded>{{ground, ball}}));
  EXPECT_TRUE(stayed.empty());
}

TEST_F(Contacts, AStayCarriesTheWeightAboveItAlsoInSleep) {
  add_fixed(world, {{0, -0.5F, 0}}, {.half_extents = {5, 0.5F, 5}, .stay_events = true});
  add_body(world, {{0, 0.5F, 0}}, {.mass = 2});
  add_body(world, {{0, 1.5F, 0}}, {.mass = 3});
  run(120);
  ASSERT_TRUE(all_asleep());
  ASSERT_EQ(stayed.size(), 120U);
  EXPECT_NEAR(stayed.back().impulse / tick_seconds, 5 * gravity, 0.5);
  EXPECT_TRUE(near(stayed.back().normal, {0, 1, 0}, 1e-3F));
  EXPECT_TRUE(ended.empty());
  EXPECT_TRUE(fork_tracks(5));
}

TEST_F(Contacts, OneEndsWhenASleeperIsDespawnedMovedOrMasked) {
  const Entity ground = add_ground(world);
  std::vector<Entity> crates;
  for (const float x : {0.0F, 3.0F, 6.0F, 9.0F}) {
    crates.push_back(add_body(world, {{x, 0.5F, 0}}));
  }
  run(60);
  ASSERT_TRUE(all_asleep());
  world.despawn(crates[0]);
  run(1);
  world.edit<Transform>(crates[1])->position.y = 50;
  run(1);
  world.edit<Collider>(crates[2])->mask = {"!default"};
  run(1);
  world.despawn(ground);
  run(1);
  EXPECT_EQ(
      ended,
      (std::vector<CollisionEnded>{
          {ground, crates[0]}, {ground, crates[1]}, {ground, crates[2]}, {ground, crates[3]}}));
}

TEST_F(Contacts, DespawningEverythingEndsEverything) {
  const std::array all = {add_ground(world), add_character(world, {})};
  run(5);
  world.despawn_many(all);
  run(2);
  EXPECT_EQ(ended, (std::vector<CollisionEnded>{{all[0], all[1]}}));
}

TEST_F(Contacts, ATriggerSaysWhereAndStaysOnRequest) {
  add_fixed(world, {}, {.half_extents = {5, 1, 5}, .trigger = true, .stay_events = true});
  add_body(world, {{1, 1.4F, 2}}, {.gravity_scale = 0}, {.shape = ColliderShape::sphere});
  run(1);
  const TriggerEntered first = world.events<TriggerEntered>()[0];
  EXPECT_TRUE(near(first.point, {1, 0.9F, 2}, 1e-3F) && near(first.normal, {0, 1, 0}, 1e-3F));
  EXPECT_TRUE(world.events<TriggerStayed>().empty());
  run(90);
  ASSERT_TRUE(all_asleep());
  ASSERT_EQ(world.events<TriggerStayed>().size(), 1U);
  EXPECT_EQ(world.events<TriggerStayed>()[0].point, first.point);
}

TEST_F(Contacts, BothMasksMustAcceptTheOthersLayer) {
  add_fixed(world, {{0, -0.5F, 0}},
            {.half_extents = {50, 0.5F, 50}, .layer = "ground", .mask = {"!ghosts"}});
  const Entity trigger =
      add_fixed(world, {}, {.half_extents = {50, 1, 50}, .trigger = true, .mask = {"crates"}});
  const Entity crate =
      add_body(world, {{0, 1, 0}}, {}, {.layer = "crates", .mask = {"ground", "default"}});
  const Entity ghost = add_body(world, {{3, 1, 0}}, {}, {.layer = "ghosts"});
  const Entity choosy = add_body(world, {{6, 1, 0}}, {}, {.mask = {"crates"}});
  const Entity hero = add_character(world, {9, 1, 0});
  const Entity spirit = add_character(world, {12, 1, 0}, {.layer = "ghosts"});
  run(60);
  EXPECT_NEAR(position(crate).y, 0.5, 0.01);
  EXPECT_NEAR(position(hero).y, 0, 0.01);
  for (const Entity fallen : {ghost, choosy, spirit}) {
    EXPECT_LT(position(fallen).y, -3);
  }
  EXPECT_EQ(entered, (std::vector<TriggerEntered>{{trigger, crate}}));
}

TEST_F(Contacts, ALayerMustBeDeclared) {
  const TemporaryFolder folder;
  folder.write("config/physics.json",
               R"({"kind": "physics", "version": 1, "layers": ["enemies"]})");
  auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Assets>(Folder(folder.path()), Assets::Cook()));
  world.set_services(services);
  const Entity entity = spawn_entity(world, {.name = "Bat"});
  must(set_components(world, entity,
                      json(R"({"Collider": {"layer": "enemies", "mask": ["!default"]}})")));
  for (const Error& error :
       {set_components(world, entity, json(R"({"Collider": {"mask": ["!enemys"]}})")).error(),
        call("physics.raycast",
             R"({"origin": [0, 0, 0], "direction": [1, 0, 0], "mask": ["enemys"]})")
            .error()}) {
    EXPECT_EQ(error.code, "unknown_layer");
    EXPECT_TRUE(error.hint.starts_with("Did you mean 'enemies'?")) << error.hint;
  }
}

TEST_F(Contacts, AOneWayColliderLetsABodyUpAndHoldsItAbove) {
  const Entity shelf =
      add_fixed(world, {{0, 3, 0}}, {.half_extents = {9, 0.1F, 9}, .one_way = true});
  const Entity through = add_body(world, {}, {.velocity = {0, 10, 0}});
  // Its middle gets above the shelf, and its bottom does not.
  const Entity half_way = add_body(world, {{3, 0, 0}}, {.velocity = {0, 8.2F, 0}});
  const Entity fast = add_body(world, {{6, 9, 0}}, {.velocity = {0, -25, 0}});
  EXPECT_TRUE(fork_tracks(45));
  EXPECT_TRUE(fork_tracks(135));
  EXPECT_NEAR(position(through).y, 3.6, 0.01);
  EXPECT_NEAR(position(fast).y, 3.6, 0.01);
  EXPECT_LT(position(half_way).y, 0);
  EXPECT_TRUE(std::ranges::all_of(
      collisions, [&](const Collision& hit) { return hit.a == shelf && hit.b != half_way; }));
}

}  // namespace
}  // namespace orrery::test
