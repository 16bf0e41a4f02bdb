#include <orrery/sim/physics/forces.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <tests/sim/physics/fixture.hpp>
#include <tests/support/folders.hpp>

namespace orrery::test::shapes {
namespace {

using enum ColliderShape;

SharedArray<Vec3> pyramid() {
  return {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 2, 0}};
}

/// A table: a top 1 m up, on two legs.
Result<CookedModel> table_model(float leg_height) {
  CookedModel cooked = {must(make_builtin_model("builtin:cube"))};
  cooked.model.nodes = {
      {.name = "Top", .mesh = 0, .position = {0, leg_height, 0}, .scale = {4, 0.2F, 2}},
      {.name = "Left",
       .mesh = 0,
       .position = {-1.8F, leg_height / 2, 0},
       .scale = {-0.2F, leg_height, 2}},
      {.name = "Right",
       .mesh = 0,
       .position = {1.8F, leg_height / 2, 0},
       .scale = {0.2F, leg_height, 2}}};
  return cooked;
}

class Shapes : public Physics {
 protected:
  void provide_table(float leg_height) {
    folder.write("table.glb", "");
    auto services = std::make_shared<Services>();
    services->provide(std::make_shared<Assets>(
        Folder(folder.path()), [leg_height](std::string_view) { return table_model(leg_height); }));
    world.set_services(services);
  }

  TemporaryFolder folder;
};

TEST_F(Shapes, EachNewShapeComesToRestAtItsHeight) {
  add_ground(world);
  const Quat on_its_side = Quat::from_axis_angle({0, 0, 1}, math::pi_f / 2);
  const std::pair<Collider, float> cases[] = {
      {{.shape = cylinder, .radius = 1, .height = 0.6F}, 0.3F},
      {{.shape = cylinder, .radius = 0.4F, .rotation = on_its_side}, 0.4F},
      {{.shape = hull, .offset = {0, -0.25F, 0}, .points = pyramid()}, 0.25F},
      {{.shape = compound,
        .parts = {{.offset = {-1, -1, 0}},
                  {.shape = sphere, .offset = {1, -1, 1}},
                  {.shape = sphere, .offset = {1, -1, -1}}}},
       1.5F}};
  std::vector<Entity> bodies;
  for (const auto& [collider, height] : cases) {
    bodies.push_back(add_body(world, {{6 * float(bodies.size()), 2, 0}}, {}, collider));
  }
  run(240);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    EXPECT_NEAR(position(bodies[i]).y, cases[i].second, 0.01) << i;
  }
}

TEST_F(Shapes, ATurnedShapeIsScaledAndMirroredWithItsEntity) {
  // A plank that rises towards +X, mirrored so that it rises towards -X.
  add_fixed(world, {.scale = {-2, 2, 2}},
            {.half_extents = {3, 0.01F, 1}, .rotation = Quat::from_axis_angle({0, 0, 1}, 0.5F)});
  EXPECT_NEAR(height_at(-4, 0), 4 * math::tan(0.5F), 0.03);
  EXPECT_NEAR(height_at(4, 1.9F), -4 * math::tan(0.5F), 0.03);
}

TEST_F(Shapes, AHeightFieldRunsRowByRowFromTheFarSide) {
  add_fixed(world, {.position = {0, 1, 0}, .scale = {1, 2, 1}},
            {.shape = height_field, .half_extents = {4, 1, 2}, .heights = {{0, 1, 2}, {4, 3, 2}}});
  EXPECT_NEAR(height_at(-3.999F, -1.999F), 1, 0.04);
  EXPECT_NEAR(height_at(0, -1.999F), 3, 0.04);
  EXPECT_NEAR(height_at(-3.999F, 1.999F), 9, 0.04);
  EXPECT_TRUE(rays({0, 50, 2.1F}).empty() && rays({4.1F, 50, 0}).empty());
}

TEST_F(Shapes, BodiesAndCharactersRestOnAMeshAndAHeightField) {
  add_fixed(world, {.scale = {-5, 1, 5}},
            {.shape = mesh,
             .points = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {-1, 0, -1}, {1, 0, 1}, {1, 0, -1}}});
  add_fixed(world, {{20, 0, 0}},
            {.shape = height_field, .half_extents = {5, 1, 5}, .heights = {{2, 2}, {2, 2}}});
  const Entity slider = add_body(world, {{-3, 0.5F, 0}}, {.velocity = {7, 0, 0}});
  const Entity crate = add_body(world, {{20, 4, 0}});
  const Entity hero = add_character(world, {17, 3, 3}, {.move = {1, 0, 0}});
  run(180);
  // It crosses the seam between the triangles without catching on it.
  EXPECT_TRUE(near(position(slider), {-3 + 49 / gravity, 0.5F, 0}, 0.1F));
  EXPECT_NEAR(position(crate).y, 2.5, 0.01);
  EXPECT_TRUE(near(position(hero), {20, 2, 3}, 0.03F));
}

TEST_F(Shapes, AModelGivesAMeshAHullOrAHullForEachNode) {
  provide_table(1);
  for (const ColliderShape shape : {mesh, hull, compound}) {
    const Entity table = add_fixed(world, {}, {.shape = shape, .source = {"table.glb"}});
    EXPECT_NEAR(height_at(0, 0), 1.1, 0.001);
    // Only the hull fills the room under it. The mirrored leg faces outwards like the other.
    EXPECT_EQ(rays({0, 0.5F, 9}, {0, 0, -1}).size(), shape == hull ? 1U : 0U);
    EXPECT_NEAR(rays({-9, 0.5F, 0}, {1, 0, 0}).at(0).point.x, -1.9, 0.06);
    world.despawn(table);
  }
  add_fixed(world, {.scale = {3, 3, 3}}, {.shape = mesh, .source = {"builtin:cone"}});
  EXPECT_NEAR(height_at(0.75F, 0), 0, 0.02);
}

TEST_F(Shapes, AReloadedSourceChangesTheColliderInAForkAsInItsParent) {
  provide_table(1);
  add_fixed(world, {}, {.shape = mesh, .source = {"table.glb"}});
  const Entity crate = add_body(world, {{0, 1.6F, 0}});
  run(90);
  ASSERT_TRUE(all_asleep());
  provide_table(0.5F);
  EXPECT_NEAR(height_at(1.5F, 0), 0.6, 0.001);
  EXPECT_TRUE(fork_tracks(90));
  EXPECT_NEAR(position(crate).y, 1.1, 0.01);
}

TEST_F(Shapes, MassComesFromDensityAndSize) {
  const auto mass = [&](const Collider& collider, Vec3 scale = {1, 1, 1}) {
    return must(
        mass_properties(world, add_body(world, {.scale = scale}, {.density = 300}, collider)));
  };
  EXPECT_NEAR(mass({}, {1, 2, -3}).mass, 1800, 0.01);
  EXPECT_NEAR(mass({.shape = cylinder}).mass, 300 * math::pi / 2, 0.01);
  const MassProperties spire = mass({.shape = hull, .points = pyramid()});
  EXPECT_NEAR(spire.mass, 800, 0.1);
  EXPECT_TRUE(near(spire.center, {0, 0.5F, 0}, 1e-4F));
}

TEST_F(Shapes, ALowCentreOfMassRightsABall) {
  add_ground(world);
  const Entity ball =
      add_body(world, {{0, 0.5F, 0}, Quat::from_axis_angle({0, 0, 1}, 2)},
               {.center_of_mass_offset = {0, -0.3F, 0}, .angular_damping = 2}, {.shape = sphere});
  run(600);
  EXPECT_TRUE(near(world.get<Transform>(ball)->rotation * Vec3{0, 1, 0}, {0, 1, 0}, 0.05F));
}

TEST_F(Shapes, OneThatCannotBeIsRefusedByName) {
  provide_table(1);
  const SharedArray<Vec3> square = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}};
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const std::pair<Collider, std::string_view> cases[] = {
      {{.shape = hull, .points = square}, "flat"},
      {{.shape = hull, .points = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}}}, "flat"},
      {{.shape = hull}, "has 0 points"},
      {{.shape = hull, .points = {{nan, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
       "Collider.points"},
      {{.shape = hull, .source = {"builtin:plane"}}, "flat"},
      {{.shape = compound, .source = {"builtin:plane"}}, "the node 'builtin:plane'"},
      {{.shape = cylinder, .height = 0}, "Collider.height"},
      {{.rotation = {0, 0, 0, 0}}, "Collider.rotation"},
      {{.shape = compound}, "has 0 parts"},
      {{.shape = compound, .parts = {{.shape = mesh}}}, "convex"},
      {{.shape = compound, .parts = {{.radius = -1}}}, "ColliderPart.radius"},
      {{.shape = mesh, .points = square}, "three for each"},
      {{.shape = mesh, .points = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}}, "cannot be made"},
      {{.shape = mesh, .source = {"table.glb"}, .trigger = true}, "no trigger"},
      {{.shape = mesh, .source = {"builtin:cub"}}, "builtin:cube"},
      {{.source = {"table.glb"}}, "does not use its source"},
      {{.shape = height_field, .heights = {{0, 0}, {0}}}, "differ in length"},
      {{.shape = height_field, .heights = {{0, 0}}}, "2 by 1"},
      {{.shape = height_field, .source = {"table.glb"}}, "must be an image"}};
  for (const auto& [collider, words] : cases) {
    EXPECT_TRUE(refuses([&] { return add_fixed(world, {}, collider); }, words));
  }
  EXPECT_TRUE(
      refuses([&] { return add_body(world, {}, {}, {.shape = mesh, .source = {"table.glb"}}); },
              "dynamic"));
  EXPECT_TRUE(refuses(
      [&] {
        return add_fixed(world, {.scale = {1, 1e-5F, 1}}, {.shape = hull, .points = pyramid()});
      },
      "flat"));
  EXPECT_TRUE(refuses([&] { return add_body(world, {.scale = {99, 99, 99}}, {.density = 1e9F}); },
                      "density"));
}

}  // namespace
}  // namespace orrery::test::shapes
