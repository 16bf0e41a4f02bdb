#include <orrery/world/pose/components.hpp>
#include <tests/view/render/darkroom.hpp>

#include <cmath>

namespace orrery::test {
namespace {

/// A ball of radius 1 with 25,600 triangles. Its morph target turns it half round and moves it.
ModelAsset dense_ball() {
  constexpr std::uint32_t rings = 80;
  constexpr std::uint32_t around = 160;
  Mesh mesh{.primitives = {{.index_count = 6 * rings * around}}, .targets = {{}}};
  for (std::uint32_t index = 0; index < (rings + 1) * around; ++index) {
    const std::uint32_t ring = index / around;
    const float down = math::pi_f * static_cast<float>(ring) / rings;
    const float turn = 2 * math::pi_f * static_cast<float>(index % around) / around;
    const Vec3 point{std::sin(down) * std::sin(turn), std::cos(down),
                     std::sin(down) * std::cos(turn)};
    mesh.vertices.push_back({.position = point, .normal = point});
    mesh.bounds.include(point);
    const Vec3 turned{-2 * point.x, 0, -2 * point.z};
    mesh.targets[0].offsets.push_back({index, turned + Vec3{6, 0, 0}, turned});
    if (const std::uint32_t next = ring * around + (index + 1) % around; ring < rings) {
      mesh.indices.insert(mesh.indices.end(),
                          {index, index + around, next, next, index + around, next + around});
    }
  }
  return {.nodes = {{.mesh = 0, .morph_weights = {0}}},
          .meshes = {mesh},
          .materials = {{.metallic = 0}}};
}

struct Meshlets : Darkroom {
  Meshlets() {
    services->provide(std::shared_ptr<Assets>(std::shared_ptr<void>(), assets.get()));
    add_sun({-0.3F, -0.5F, -1}, {});
  }

  /// The part of the meshlets that is drawn. The picture must be what it is with none culled.
  double part_drawn() {
    tick();
    const Image whole = draw_without(RenderEffect::meshlets);
    const std::uint64_t triangles = renderer.stats().triangles;
    EXPECT_GT(ink_of(whole).pixels, 500);
    EXPECT_LE(difference(draw(), whole), 1);
    const RenderStats& stats = renderer.stats();
    const double part = static_cast<double>(stats.visible_meshlets) / stats.meshlets;
    EXPECT_NEAR(static_cast<double>(stats.triangles) / static_cast<double>(triangles), part, 0.1);
    return part;
  }

  Entity ball = add_box({}, {1, 1, 1}, {.mesh = add_model("ball.glb", dense_ball())});
};

TEST_F(Meshlets, ThoseThatFaceAwayAreCulledHoweverTheInstanceIsStretched) {
  EXPECT_LT(part_drawn(), 0.6);
  *world.edit<Transform>(ball) = {{}, Quat::from_euler(1, 2, 3), {-2, 0.5F, 1}};
  add_box({1.2F, 1.2F, 0}, {0.5F, 0.5F, 0.5F}, *world.get<MeshRenderer>(ball));
  add_box({-1.2F, 1.2F, 0}, {0.5F, 0.5F, 0.5F}, *world.get<MeshRenderer>(ball));
  EXPECT_LT(part_drawn(), 0.65);
  options.viewpoint->camera.projection = Projection::orthographic;
  EXPECT_LT(part_drawn(), 0.7);
}

TEST_F(Meshlets, ThoseBehindAWallOrOutOfViewAreCulled) {
  size = {256, 256};
  const double open = part_drawn();
  const Entity wall = add_box({2, 0, 2}, {4, 4, 0.1F});
  EXPECT_LT(part_drawn(), 0.8 * open);
  world.despawn(wall);
  world.edit<Transform>(ball)->position.x = 2.3F;
  EXPECT_LT(part_drawn(), 0.8 * open);
}

TEST_F(Meshlets, ADeformedMeshIsCulledByItsPoseAndNotByItsRest) {
  world.edit<Transform>(ball)->position.x = -6;
  world.add(ball, MorphWeights{{1}});
  world.add(ball, DeformedMesh{ball, 0});
  EXPECT_LT(part_drawn(), 0.6);
  EXPECT_TRUE(warnings.empty());
}

}  // namespace
}  // namespace orrery::test
