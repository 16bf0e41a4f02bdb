#include <orrery/world/assets/builtin.hpp>
#include <tests/support/results.hpp>

namespace orrery {
namespace {

struct Shape {
  std::string_view name;
  Vec3 half_extents;
  float volume;
};

constexpr float pi = math::pi_f;
constexpr Shape shapes[] = {{"builtin:cube", {0.5F, 0.5F, 0.5F}, 1},
                            {"builtin:sphere", {0.5F, 0.5F, 0.5F}, pi / 6},
                            {"builtin:cylinder", {0.5F, 0.5F, 0.5F}, pi / 4},
                            {"builtin:cone", {0.5F, 0.5F, 0.5F}, pi / 12},
                            {"builtin:capsule", {0.5F, 1, 0.5F}, pi / 6 + pi / 4},
                            {"builtin:plane", {0.5F, 0, 0.5F}, 0}};

TEST(Builtin, ShapesHaveTheirStatedSizeAndVolume) {
  for (const Shape& shape : shapes) {
    SCOPED_TRACE(shape.name);
    const ModelAsset model = test::must(make_builtin_model(shape.name));
    EXPECT_EQ(model_bounds(model).high, shape.half_extents);
    EXPECT_EQ(model_bounds(model).low, -shape.half_extents);
    const Mesh& mesh = model.meshes.at(0);
    const auto corner = [&](std::size_t i) { return mesh.vertices.at(mesh.indices[i]).position; };
    float volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      volume += dot(corner(i), cross(corner(i + 1), corner(i + 2))) / 6;
    }
    EXPECT_NEAR(volume, shape.volume, shape.volume * 0.01F);
  }
}

TEST(Builtin, NormalsFollowTheWindingAndTangentsTheTexture) {
  for (const Shape& shape : shapes) {
    SCOPED_TRACE(shape.name);
    const Mesh mesh = test::must(make_builtin_model(shape.name)).meshes.at(0);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const Vertex& a = mesh.vertices[mesh.indices[i]];
      const Vertex& b = mesh.vertices[mesh.indices[i + 1]];
      const Vertex& c = mesh.vertices[mesh.indices[i + 2]];
      const Vec3 ab = b.position - a.position;
      const Vec3 ac = c.position - a.position;
      ASSERT_GT(dot(normalize(cross(ab, ac)), a.normal), 0.98F);

      // v grows downwards, so an unmirrored texture winds the other way.
      const Vec2 uv_ab = b.uv[0] - a.uv[0];
      const Vec2 uv_ac = c.uv[0] - a.uv[0];
      ASSERT_LT(uv_ab.x * uv_ac.y - uv_ac.x * uv_ab.y, 0);
      const Vec3 along_u = normalize(ac * uv_ab.y - ab * uv_ac.y);
      ASSERT_GT(dot(along_u, {a.tangent.x, a.tangent.y, a.tangent.z}), 0.98F);
      ASSERT_EQ(a.tangent.w, 1);
    }
  }
}

}  // namespace
}  // namespace orrery
