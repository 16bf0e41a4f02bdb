#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/visual/components.hpp>
#include <orrery/world/visual/extract.hpp>
#include <tests/support/results.hpp>

namespace orrery {
namespace {

using test::fails;
using test::json;
using test::must;

std::shared_ptr<const Schema> make_schema() {
  auto registry = std::make_shared<Registry>();
  register_scene(*registry);
  register_visual(*registry);
  EXPECT_TRUE(registry->finish());
  return registry;
}

TEST(Visual, EveryDefaultIsWithinItsOwnRanges) {
  const auto schema = make_schema();
  for (const char* name : {"MeshRenderer", "Camera", "ActiveCamera", "Sun", "PointLight",
                           "Environment", "Text", "Line"}) {
    const Type& type = *must(schema->component(name))->type;
    Object object(type);
    EXPECT_TRUE(from_value(type, object.data(), to_value(type, object.data()))) << name;
  }
}

TEST(Visual, RefusesWhatCannotBeDrawn) {
  EXPECT_TRUE(fails(from_value<Camera>(json(R"({"near": 5, "far": 5})")), "out_of_range", {"far"}));
  EXPECT_TRUE(fails(from_value<Camera>(json(R"({"fov": 60})")), "out_of_range", {"fov"}));
  EXPECT_TRUE(fails(from_value<MeshRenderer>(json(R"({"metallic": 2})")), "out_of_range"));
}

TEST(Visual, AMaterialsFactorsStayItsOwnUnlessGiven) {
  const auto look = must(from_value<MeshRenderer>(json(R"({"roughness": 0.25})")));
  EXPECT_EQ(look.roughness, 0.25F);
  EXPECT_FALSE(look.metallic);
}

TEST(Visual, AComponentBringsWhatItNeeds) {
  World world(make_schema());
  const Entity eye = world.spawn(ActiveCamera{});
  EXPECT_TRUE(world.has<Camera>(eye) && world.has<Transform>(eye));
  EXPECT_FALSE(world.has<Transform>(world.spawn(Text{})));
}

class Extracts : public ::testing::Test {
 protected:
  Extracts() {
    move_to(0);
    extract.fraction = 0.25F;
  }

  void move_to(float x) {
    world.edit<Transform>(thing)->position.x = x;
    ASSERT_TRUE(world.step());
    extract.advance(world);
  }

  float shown() {
    return extract.blended(thing, *extract.ticks.current().get<WorldTransform>(thing)).origin.x;
  }

  World world{make_schema()};
  Entity thing = world.spawn(MeshRenderer{});
  Extract extract;
};

TEST_F(Extracts, NeitherChangeTheWorldNorChangeWithIt) {
  const std::uint64_t hash = world.hash();
  const Snapshot taken = snapshot_visuals(world);
  EXPECT_EQ(world.hash(), hash);
  world.edit<MeshRenderer>(thing)->visible = false;
  EXPECT_TRUE(taken.get<MeshRenderer>(thing)->visible);
}

TEST_F(Extracts, BlendUntilTheyAreReset) {
  move_to(8);
  EXPECT_EQ(shown(), 2);
  extract.reset(world);
  EXPECT_EQ(shown(), 8);
}

TEST_F(Extracts, DoNotBlendAcrossATeleport) {
  mark_teleport(world, thing);
  move_to(8);
  EXPECT_EQ(shown(), 8);
  move_to(12);
  EXPECT_EQ(shown(), 9);
}

}  // namespace
}  // namespace orrery
