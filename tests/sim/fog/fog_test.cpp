#include <orrery/sim/gameplay/team.hpp>
#include <orrery/world/overlay/overlay.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/support/playing.hpp>

namespace orrery::test {
namespace {

class Fog : public Playing {
 public:
  Fog() {
    folder.write(
        "config/game.gameplay",
        data_file(
            "gameplay",
            R"("teams": [{"name": "blue"}, {"name": "green", "allies": ["blue"]}, {"name": "red"}])"));
    fog = put("Fog", {},
              R"("FogOfWar": {"shown": "blue", "half_extents": [20, 20], "darkness": 0.6})");
    scout =
        put("Scout", {},
            R"("Team": {"name": "blue"}, "Vision": {"range": 10}, "Health": {"on_death": "stay"})");
    foe = put("Foe", {8, 0, 0}, R"("Team": {"name": "red"}, "Health": {})");
  }

  bool seen() {
    step();
    return is_seen_by(world, "blue", foe);
  }

  Entity fog;
  Entity scout;
  Entity foe;
};

TEST_F(Fog, HidesWhatNoLivingEyeOfTheTeamOrItsAlliesReaches) {
  EXPECT_TRUE(seen());
  move(foe, {11, 0, 0});
  EXPECT_FALSE(seen());
  const Entity ally = put("Ally", {15, 0, 0}, R"("Team": {"name": "green"}, "Vision": {})");
  EXPECT_TRUE(seen());
  EXPECT_FALSE(is_seen_by(world, "red", scout));
  world.despawn(ally);
  move(foe, {3, 0, 0});
  must(call("health.damage", R"({"entity": "Scout", "amount": 100})"));
  EXPECT_FALSE(seen());
  EXPECT_TRUE(goes_on_alike(3));
  world.despawn(fog);
  EXPECT_TRUE(seen());
}

TEST_F(Fog, IsNotLiftedBehindOrInsideCover) {
  const Entity hedge = put("Hedge", {4, 0, 2.5F}, R"("Cover": {"half_extents": [3, 0.5]})");
  EXPECT_TRUE(seen());
  must(set(hedge, R"({"Transform": {"rotation": [0, 0.7071, 0, 0.7071]}})"));
  EXPECT_FALSE(seen());
  must(set(hedge, R"({"Transform": {"position": [6, 0, 0]}, "Cover": {"radius": 3}})"));
  EXPECT_FALSE(seen());
  move(scout, {4, 0, 0});
  EXPECT_TRUE(seen());
  move(scout, {});
  must(set(scout, R"({"Vision": {"over_cover": true}})"));
  EXPECT_TRUE(seen());
}

TEST_F(Fog, LeavesTheHiddenOutOfACopyAndTheWorldAsItWas) {
  move(foe, {15, 0, 0});
  const Entity hat = put("Hat", {});
  must(set_parent(world, hat, foe));
  must(set_parent(world, foe, fog));
  const Entity keep = put("Keep", {18, 0, 0}, R"("Team": {"name": "red"}, "Landmark": {})");
  const Entity boar = put("Boar", {0, 0, 15}, R"("Health": {})");
  Veil veil;
  // Before the first tick, nothing has a Concealment.
  for (int round = 0; round < 2; ++round, step()) {
    const std::uint64_t before = world.hash();
    const World& copy = veil.without(world, hidden_from(world, shown_team(world)));
    EXPECT_FALSE(copy.alive(foe) || copy.alive(hat) || copy.alive(boar));
    EXPECT_TRUE(copy.alive(scout) && copy.alive(keep));
    EXPECT_TRUE(children_of(copy, fog).empty());
    EXPECT_EQ(world.hash(), before);
  }
  EXPECT_FALSE(veil.seen_by(world, "red").alive(scout));
  must(set(fog, R"({"FogOfWar": {"shown": ""}})"));
  EXPECT_TRUE(shown_team(world).empty());
}

TEST_F(Fog, ShadesTheGroundThatIsNotSeen) {
  put("Rock", {0, 0, -4}, R"("Cover": {"radius": 1.5})");
  Overlay overlay;
  must(registry->paint(world, overlay));
  const auto light = [&](int x, int z) {
    return overlay.shroud.light.at((z + 20) * overlay.shroud.columns + x + 20);
  };
  EXPECT_EQ(light(3, 3), 255);
  EXPECT_NEAR(light(15, 0), 102, 1);
  EXPECT_NEAR(light(0, -7), 102, 1);
}

}  // namespace
}  // namespace orrery::test
