#include <tests/sim/animation/fixture.hpp>

namespace orrery::test {
namespace {

struct Limbs : Animated {
  void reach(std::string_view chain, Vec3 point) {
    must(set(arm, format_text(R"({{"InverseKinematics": {{"chains": [
        {{"joint": "Hand", "point": [{}, {}, {}], {}}}]}}}})",
                              point.x, point.y, point.z, chain)));
  }
};

constexpr std::array solvers{R"("solver": "two_bone")", R"("solver": "fabrik", "bones": 2)"};

TEST_F(Limbs, EachSolverReachesWhatItCanAndPointsAtTheRest) {
  must(try_arm(
      "",
      R"("Transform": {"position": [5, 0, 0], "rotation": [0, 0.6, 0, 0.8], "scale": [-2, 2, 2]})"));
  for (const char* solver : solvers) {
    for (const Vec3 offset : {Vec3{2, 1, 0}, {0, 2, 0}, {0, -3, 0.1F}, {-1, -1, 2}}) {
      reach(solver, Vec3{5, 0, 0} + offset);
      EXPECT_TRUE(is_at(joint("Hand"), Vec3{5, 0, 0} + offset, 0.02F)) << solver;
      EXPECT_NEAR(length(joint("Hand") - joint("Elbow")), 2, 1e-3F);
    }
    for (const float far : {10.0F, 1e30F}) {
      reach(solver, {5, 0, far});
      EXPECT_TRUE(is_at(joint("Hand"), {5, 0, 4}, 0.01F)) << solver;
    }
    for (const Vec3 awkward : {Vec3{5, 0, 0}, {5, 4, 0}, {5, -4, 0}, {5, 2, 0}}) {
      reach(solver, awkward);
      EXPECT_TRUE(is_finite(joint("Hand")));
    }
  }
}

TEST_F(Limbs, APoleChoosesTheBendAndAWeightEasesIt) {
  must(try_arm(""));
  reach(R"("pole": [0, 0, -1])", {0, 1.2F, 0});
  EXPECT_TRUE(is_at(joint("Elbow"), {0, 0.6F, -0.8F}));
  reach(R"("weight": 0.5)", {9, 0, 0});
  EXPECT_TRUE(is_at(joint("Hand"), {1.4142F, 1.4142F, 0}));
  EXPECT_TRUE(fails(set(arm, R"({"InverseKinematics": {"chains": [{"joint": "Shoulder"}]}})"),
                    "short_chain", {"'Shoulder'"}));
}

TEST_F(Limbs, ALookFollowsItsTargetUpToItsLimit) {
  const Entity bird =
      spawn(R"({"name": "Bird", "components": {"Transform": {"position": [3, 2, 4]}}})");
  must(try_arm("", R"("LookAt": {"joint": "Hand", "joints": 2, "target": "Bird"})"));
  EXPECT_TRUE(is_at(turn_of("Hand") * Vec3{0, 0, 1}, {0.6F, 0, 0.8F}));
  EXPECT_GT((turn_of("Elbow") * Vec3{0, 0, 1}).x, 0.3F);
  must(set(bird, R"({"Transform": {"position": [1, 2, -9]}})"));
  EXPECT_NEAR((turn_of("Hand") * Vec3{0, 0, 1}).z, math::cos(1.2F), 1e-3F);
  world.despawn(bird);
  EXPECT_EQ(turn_of("Hand"), Quat());
}

TEST_F(Limbs, AFootRisesOntoAStepAndThePelvisSinksToAHollow) {
  // Upside down and lifted, the arm is a leg with its foot at the origin.
  folder.write("leg.clip", R"({"kind": "clip", "version": 1, "tracks": [
    {"joint": "Root", "field": "position", "keys": [{"value": [0, 2, 0]}]},
    {"joint": "Root", "field": "rotation", "keys": [{"value": [0, 0, 1, 0]}]}]})");
  must(try_arm(R"("source": "leg.clip")", R"("FootPlacement": {"feet": ["Hand"]})"));
  const Entity ground =
      spawn(R"({"components": {"Transform": {"position": [0, -0.2, 0]}, "Collider": {}}})");
  step(60);
  EXPECT_TRUE(is_at(joint("Hand"), {0, 0.3F, 0}));
  EXPECT_TRUE(is_at(joint("Root"), {0, 2, 0}));

  must(set(arm, R"({"FootPlacement": {"pelvis": "Root"}})"));
  must(set(ground, R"({"Transform": {"position": [0, -0.8, 0], "rotation": [0.1, 0, 0, 0.995]}})"));
  step(60);
  EXPECT_TRUE(is_at(joint("Hand"), {0, -0.29F, 0}, 0.01F));
  EXPECT_TRUE(is_at(joint("Root"), {0, 1.71F, 0}, 0.01F));
  EXPECT_NEAR((turn_of("Hand") * Vec3{0, -1, 0}).z, 0.2F, 0.01F);
}

TEST_F(Limbs, AnAttachedEntityFollowsItsJointThroughClipsAndLimbs) {
  must(try_arm(R"("clip": "Bend", "loop": false)"));
  const Entity sword =
      must(call("entity.spawn", Value::object({{"parent", arm}})))["entity"].as_entity();
  must(set(sword, R"({"Attachment": {"joint": "Hand", "position": [0, 0.5, 0]}})"));
  EXPECT_TRUE(is_at(origin(sword), {0, 2.5F, 0}));
  step(60);
  EXPECT_TRUE(is_at(origin(sword), {1.5F, 1, 0}));
  reach(solvers[0], {0, 0, 9});
  step();
  EXPECT_TRUE(is_at(origin(sword), {0, 0, 2.5F}, 0.01F));
  EXPECT_TRUE(
      fails(set(sword, R"({"Attachment": {"joint": "Hnd"}})"), "unknown_joint", {"'Hand'"}));
}

}  // namespace
}  // namespace orrery::test
