#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/sim/physics/fixture.hpp>

#include <limits>

namespace orrery::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// A crate that is asleep on a shelf, 3 m above the ground.
class Edits : public Physics {
 protected:
  void SetUp() override {
    world.add(crate, Identity{"crate", "Crate"});
    run(60);
    ASSERT_TRUE(all_asleep());
    asleep = world.snapshot();
  }

  /// Where the crate is two seconds after an edit.
  float height_after(const std::function<void()>& edit) {
    world.restore(asleep);
    run(2);
    edit();
    run(120);
    return position(crate).y;
  }

  Result<> step_after(const std::function<void()>& edit) {
    world.restore(asleep);
    edit();
    return world.step();
  }

  Result<Value> set(std::string_view components) {
    return call("entity.set",
                format_text(R"({{"entity": "Crate", "components": {}}})", components));
  }

  Entity ground = add_ground(world);
  Entity shelf = add_fixed(world, {{0, 2.5F, 0}});
  Entity crate = add_body(world, {{0, 3.5F, 0}});
  Snapshot asleep;
};

TEST_F(Edits, TakingAwayItsFloorWakesIt) {
  EXPECT_NEAR(height_after([] {}), 3.5, 0.01);
  EXPECT_NEAR(height_after([&] { world.despawn(shelf); }), 0.5, 0.01);
  EXPECT_NEAR(height_after([&] { world.remove<Collider>(shelf); }), 0.5, 0.01);
  EXPECT_NEAR(height_after([&] { world.edit<Collider>(shelf)->trigger = true; }), 0.5, 0.01);
  EXPECT_NEAR(height_after([&] { world.edit<Transform>(shelf)->position.x = 5; }), 0.5, 0.01);
  EXPECT_NEAR(height_after([&] { world.edit<Transform>(shelf)->scale.y = 0.5F; }), 3.25, 0.01);
  EXPECT_NEAR(height_after([&] { world.add<RigidBody>(shelf); }), 1.5, 0.02);
}

TEST_F(Edits, ANewColliderWakesWhatItOverlaps) {
  EXPECT_NEAR(height_after([&] { add_fixed(world, {{0, 2.7F, 0}}); }), 3.7, 0.01);
}

TEST_F(Edits, EachOfItsOwnFieldsTakesEffect) {
  const auto after = [&](std::string_view components) {
    return height_after([&] { must(set(components)); });
  };
  EXPECT_NEAR(after(R"({"Transform": {"position": [5, 2, 0]}})"), 0.5, 0.01);
  EXPECT_NEAR(after(R"({"RigidBody": {"velocity": [8, 1, 0]}})"), 0.5, 0.3);
  EXPECT_GT(after(R"({"RigidBody": {"gravity_scale": -1}})"), 20);
  EXPECT_NEAR(after(R"({"RigidBody": {"gravity_scale": -1, "linear_damping": 10}})"), 5, 0.2);
  EXPECT_NEAR(after(R"({"RigidBody": {"motion": "kinematic", "velocity": [0, 1, 0]}})"), 5.5, 0.01);
  EXPECT_NEAR(after(R"({"RigidBody": {"motion": "static", "velocity": [0, 1, 0]}})"), 3.5, 0.01);
  EXPECT_NEAR(after(R"({"Collider": {"shape": "sphere", "radius": 0.2}})"), 3.2, 0.01);
  EXPECT_LT(after(R"({"Collider": null})"), -10);
  EXPECT_EQ(after(R"({"RigidBody": null, "Transform": {"position": [0, 9, 0]}})"), 9);
  EXPECT_NEAR(after(R"({"RigidBody": null, "Collider": null, "Character": {}})"), 3, 0.01);
}

TEST_F(Edits, ACommandRefusesValuesOutOfRange) {
  EXPECT_TRUE(fails(set(R"({"Collider": {"half_extents": [1, 0, 1]}})"), "out_of_range",
                    {"Crate", "half_extents"}));
  EXPECT_TRUE(fails(set(R"({"RigidBody": {"mass": 0}})"), "out_of_range", {"Crate", "mass"}));
  EXPECT_TRUE(fails(set(R"({"Collider": {"shape": "capsule", "height": 0.5}})"), "out_of_range",
                    {"Crate", "twice the radius"}));
}

TEST_F(Edits, AStepRefusesWhatASystemWroteAndNamesTheEntity) {
  const auto refused = [&](std::string_view code, std::string_view word,
                           const std::function<void()>& edit) {
    return fails(step_after(edit), code, {"Crate", word});
  };
  const auto place = [&] -> Transform& { return *world.edit<Transform>(crate); };
  const auto body = [&] -> RigidBody& { return *world.edit<RigidBody>(crate); };
  const auto collider = [&] -> Collider& { return *world.edit<Collider>(crate); };
  EXPECT_TRUE(refused("out_of_range", "half_extents", [&] { collider().half_extents.y = 0; }));
  EXPECT_TRUE(refused("out_of_range", "offset", [&] { collider().offset.z = nan; }));
  EXPECT_TRUE(refused("out_of_range", "shape", [&] { collider().shape = ColliderShape{9}; }));
  EXPECT_TRUE(refused("out_of_range", "mass", [&] { body().mass = -1; }));
  EXPECT_TRUE(refused("out_of_range", "velocity", [&] { body().velocity.x = nan; }));
  EXPECT_TRUE(refused("out_of_range", "position", [&] { place().position.x = nan; }));
  EXPECT_TRUE(refused("out_of_range", "position", [&] { place().position.z = 1e20F; }));
  EXPECT_TRUE(refused("out_of_range", "rotation", [&] { place().rotation.w = nan; }));
  EXPECT_TRUE(refused("bad_scale", "scale", [&] { place().scale.y = 0; }));
  EXPECT_TRUE(refused("bad_scale", "scale", [&] { place().scale.y = 1e30F; }));
  EXPECT_TRUE(refused("bad_scale", "ancestor", [&] {
    must(set_parent(world, crate, world.spawn(Transform{.scale = {1, 0, 1}})));
  }));
  EXPECT_TRUE(refused("conflicting_components", "RigidBody", [&] { world.add<Character>(crate); }));
  EXPECT_TRUE(refused("out_of_range", "move", [&] {
    world.remove<RigidBody>(crate);
    world.remove<Collider>(crate);
    world.add(crate, Character{.move = {nan, 0, 0}});
  }));
}

TEST_F(Edits, WhatFallsForEverIsParkedAtTheEdgeUntilItIsEdited) {
  must(set(R"({"Transform": {"position": [0, -999000, 0]}, "RigidBody": {"gravity_scale": 100}})"));
  const Entity hero = add_character(world, {9, -999000, 0}, {.gravity_scale = 100});
  run(180);
  EXPECT_EQ(position(crate), (Vec3{0, -world_edge, 0}));
  EXPECT_EQ(position(hero), (Vec3{9, -world_edge, 0}));
  EXPECT_EQ(world.get<RigidBody>(crate)->velocity, Vec3());
  EXPECT_TRUE(all_asleep());

  World fork(world.snapshot());
  for (World* each : {&world, &fork}) {
    must(each->step());
    each->edit<Transform>(crate)->position = {5, 1, 0};
    each->edit<RigidBody>(crate)->gravity_scale = 1;
    each->edit<Transform>(hero)->position = {9, 1, 0};
    for (int tick = 0; tick < 60; ++tick) {
      must(each->step());
    }
  }
  EXPECT_NEAR(position(crate).y, 0.5, 0.01);
  EXPECT_NEAR(position(hero).y, 0, 0.01);
  EXPECT_EQ(fork.hash(), world.hash());
}

using Growth = Physics;

TEST_F(Growth, BodiesThatArriveOverManyTicksAllLand) {
  add_ground(world);
  std::vector<Entity> crates;
  for (int row = 0; row < 25; ++row) {
    for (int column = 0; column < 24; ++column) {
      crates.push_back(add_body(world, {Vec3{1.5F * float(row), 0.8F, 1.5F * float(column)}}));
    }
    run(1);
  }
  run(60);
  for (const Entity crate : crates) {
    ASSERT_NEAR(position(crate).y, 0.5, 0.01);
  }
  EXPECT_EQ(collisions.size(), crates.size());
}

TEST_F(Growth, NoContactIsLostWhenManyAppearAtOnce) {
  // They fly in from a ring, and all are in the middle after the same tick.
  constexpr std::size_t count = 100;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 out =
        Quat::from_axis_angle({0, 1, 0}, float(i) * 2 * math::pi_f / count) * Vec3{1, 0, 0};
    add_body(world, {out * 60.1F}, {.velocity = out * -1200, .gravity_scale = 0},
             {.shape = ColliderShape::sphere});
  }
  run(3);
  ASSERT_TRUE(collisions.empty());
  run(1);
  EXPECT_EQ(collisions.size(), count * (count - 1) / 2);
}

TEST_F(Growth, MakingEveryBodyAgainEachTickDoesNotExhaustJolt) {
  std::vector<Entity> all;
  for (int i = 0; i < 1020; ++i) {
    const Transform place = {Vec3{float(i % 32), 0, float(i / 32)} * 3};  // NOLINT(*-division)
    all.push_back(i % 3 == 0 ? add_body(world, place)
                             : add_fixed(world, place, {.trigger = i % 3 == 1}));
  }
  for (int tick = 0; tick < 30; ++tick) {
    for (const Entity entity : all) {
      world.edit<Collider>(entity)->friction += 0.01F;
    }
    run(1);
  }
  EXPECT_NEAR(world.get<RigidBody>(all[0])->velocity.y, -gravity / 2, 1e-3);
}

}  // namespace
}  // namespace orrery::test
