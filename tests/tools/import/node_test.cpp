#include <orrery/base/core/random.hpp>
#include <orrery/base/json/json.hpp>
#include <tests/tools/import/gltf_fixture.hpp>

#include <bit>

namespace orrery {
namespace {

TEST_F(Gltf, TheDefaultScenesNodesComeParentsFirstAndKeepTheirNumbers) {
  set("nodes", R"([{"name": "Leaf", "mesh": 0}, {"name": "Elsewhere"},
                   {"name": "Root", "children": [0], "translation": [1, 2, 3], "scale": [2, 2, 2]}])");
  set("scenes", R"([{"nodes": [1]}, {"nodes": [2]}])");
  set("scene", "1");
  const ModelAsset cooked = model();
  ASSERT_EQ(cooked.nodes.size(), 2U);
  EXPECT_EQ(cooked.nodes[0].name, "Root");
  EXPECT_EQ(cooked.nodes[0].source_index, 2U);
  EXPECT_EQ(cooked.nodes[1].parent, 0);
  EXPECT_EQ(cooked.nodes[1].source_index, 0U);
  EXPECT_EQ(model_bounds(cooked).high, (Vec3{3, 4, 3}));
  EXPECT_EQ(test::must(inspect())["nodes"], Value(3));
}

TEST_F(Gltf, ANodeKeepsItsLight) {
  set("extensions", R"({"KHR_lights_punctual": {"lights": [
    {"type": "spot", "intensity": 4, "spot": {"innerConeAngle": 0.25, "outerConeAngle": 1}}]}})");
  set("nodes", R"([{"extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  EXPECT_EQ(model().nodes[0].light, (NodeLight{NodeLight::Kind::spot, {}, 4, 32, 1, 0.75F}));
  set("nodes", R"([{"extensions": {"KHR_lights_punctual": {"light": 1}}}])");
  EXPECT_TRUE(test::fails(cook(), "invalid_model", {"nodes[0]", "light"}));
}

TEST_F(Gltf, AMatrixIsTakenApartEvenIfItMirrorsOrFlattens) {
  set("nodes", R"([{"matrix": [0,2,0,0, 3,0,0,0, 0,0,4,0, 5,6,7,1]},
                   {"matrix": [0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1]}])");
  const ModelAsset cooked = model();
  const ModelNode& node = cooked.nodes[0];
  EXPECT_EQ(node.scale, (Vec3{-2, 3, 4}));
  EXPECT_TRUE(is_near(Affine::from_parts(node.position, node.rotation, node.scale).point({1, 1, 1}),
                      {8, 8, 11}));
  EXPECT_EQ(cooked.nodes[1].scale, Vec3());
}

TEST_F(Gltf, ALongChainOfNodesNeedsNoStack) {
  constexpr int count = 50'000;
  std::string nodes = "[";
  for (int i = 1; i < count; ++i) {
    nodes += format_text(R"({{"children": [{}]}},)", i);
  }
  set("nodes", nodes + "{}]");
  EXPECT_EQ(model().nodes.back().parent, count - 2);
}

TEST_F(Gltf, NodeValuesAreTheSameBitsUnderEveryCompiler) {
  Random random{2};
  for (int i = 0; i < 100; ++i) {
    const bool matrix = i % 2 == 0;
    Value numbers = Value::array();
    for (int n = 0; n < (matrix ? 16 : 4); ++n) {
      numbers.push(random.unit() * 4 - 2);
    }
    add("nodes", write_json(Value::object({{matrix ? "matrix" : "rotation", numbers}})));
  }
  std::uint64_t hash = 0;
  for (const auto& [name, source, parent, mesh, p, r, s, light, skin, morphs] : model().nodes) {
    for (const float number : {p.x, p.y, p.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z}) {
      hash = hash_combine(hash, std::bit_cast<std::uint32_t>(number));
    }
  }
  EXPECT_EQ(to_hex(hash), "61793152526d8edb");
}

}  // namespace
}  // namespace orrery
