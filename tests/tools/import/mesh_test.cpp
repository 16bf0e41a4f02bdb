#include <orrery/world/assets/deform.hpp>
#include <tests/tools/import/gltf_fixture.hpp>

#include <algorithm>

namespace orrery {
namespace {

Vec3 tangent_of(const Vertex& vertex) {
  return {vertex.tangent.x, vertex.tangent.y, vertex.tangent.z};
}

TEST_F(Gltf, BarePositionsGetIndicesFlatNormalsAndTheDefaultMaterial) {
  add_accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1});
  set_primitive(R"({"attributes": {"POSITION": 1}})");
  EXPECT_EQ(vertex_at({1, 0, 0}).normal, (Vec3{0, 0, 1}));
  EXPECT_EQ(vertex_at({0, 0, 1}).normal, (Vec3{1, 0, 0}));
  for (const Vertex& vertex : corners()) {
    EXPECT_EQ(length(tangent_of(vertex)), 1);
    EXPECT_EQ(dot(tangent_of(vertex), vertex.normal), 0);
  }
  const ModelAsset cooked = model();
  EXPECT_EQ(cooked.meshes[0].vertices.size(), 6U);
  EXPECT_EQ(cooked.meshes[0].bounds.high, (Vec3{1, 1, 1}));
  ASSERT_EQ(cooked.materials.size(), 1U);
  EXPECT_EQ(cooked.materials[0].metallic, 1);
}

TEST_F(Gltf, AttributesMayBeInterleaved) {
  add_view<float>({5, 0, 0, 0, 2, 0, 6, 0, 0, 1, 0, 0, 5, 1, 0, 0, 0, 1}, 24);
  add("accessors", R"({"bufferView": 1, "componentType": 5126, "type": "VEC3", "count": 3})");
  add("accessors",
      R"({"bufferView": 1, "byteOffset": 12, "componentType": 5126, "type": "VEC3", "count": 3})");
  set_primitive(R"({"attributes": {"POSITION": 1, "NORMAL": 2}})");
  EXPECT_EQ(vertex_at({5, 0, 0}).normal, (Vec3{0, 1, 0}));
  EXPECT_EQ(vertex_at({6, 0, 0}).normal, (Vec3{1, 0, 0}));
}

TEST_F(Gltf, QuantizedAndNormalizedAttributesBecomeFloats) {
  set("extensionsRequired", R"(["KHR_mesh_quantization"])");
  add_accessor<std::int16_t>(3, {-300, 0, 0, 1, 0, 0, 0, 1, 0});
  add_accessor<std::int8_t>(3, {0, 0, -128, 0, 0, 127, 0, 0, 127}, true);
  add_accessor<std::uint16_t>(2, {65535, 0, 0, 0, 0, 0}, true);
  add_accessor<std::int8_t>(2, {-128, 127, 0, 0, 0, 0}, true);
  add_accessor<std::uint8_t>(3, {255, 51, 0, 0, 0, 0, 0, 0, 0}, true);
  add_accessor(4, {0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1});
  set_primitive(R"({"attributes": {"POSITION": 1, "NORMAL": 2, "TEXCOORD_0": 3, "TEXCOORD_1": 4,
                                   "COLOR_0": 5, "TANGENT": 6}})");
  const Vertex vertex = vertex_at({-300, 0, 0});
  EXPECT_EQ(vertex.normal, (Vec3{0, 0, -1}));
  EXPECT_EQ(vertex.uv[0], (Vec2{1, 0}));
  EXPECT_EQ(vertex.uv[1], (Vec2{-1, 1}));
  EXPECT_EQ(vertex.color, (std::array<std::uint16_t, 4>{65535, 13107, 0, 65535}));
  EXPECT_EQ(vertex.tangent, (Vec4{0, 1, 0, -1}));
}

TEST_F(Gltf, SparseElementsReplaceAViewOrZeros) {
  add_view<std::uint8_t>({1});
  add_view<float>({7, 8, 9});
  for (const std::string_view base : {R"("bufferView": 0,)", ""}) {
    const int accessor = add("accessors", format_text(R"({{{} "componentType": 5126, "type": "VEC3",
        "count": 3, "sparse": {{"count": 1, "indices": {{"bufferView": 1, "componentType": 5121}},
                                "values": {{"bufferView": 2}}}}}})",
                                                      base));
    set_primitive(format_text(R"({{"attributes": {{"POSITION": {}}}}})", accessor));
    EXPECT_EQ(corners().at(1).position, (Vec3{7, 8, 9}));
    EXPECT_EQ(corners().at(2).position.y, base.empty() ? 0 : 1);
  }
}

TEST_F(Gltf, EveryModeBecomesAList) {
  add_accessor(3, {0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0});
  add_accessor<std::uint8_t>(1, {3, 2, 1, 0});
  // Each shape as the x of its corners.
  const std::vector<std::vector<std::string>> shapes{
      {"0", "1", "2", "3"}, {"10", "32"},  {"03", "10", "21", "32"}, {"10", "21", "32"}, {"321"},
      {"201", "321"},       {"103", "213"}};
  const std::array triangles{0, 0, 0, 0, 1, 2, 2};
  for (std::size_t mode = 0; mode < shapes.size(); ++mode) {
    set_primitive(
        format_text(R"({{"attributes": {{"POSITION": 1}}, "indices": 2, "mode": {}}})", mode));
    const ModelAsset cooked = model();
    const Primitive primitive = cooked.meshes[0].primitives.at(0);
    std::vector<std::string> found;
    for (const Vertex& vertex : corners()) {
      if (found.empty() || found.back().size() == corner_count(primitive.topology)) {
        found.emplace_back();
      }
      found.back() += format_text("{}", vertex.position.x);
    }
    std::ranges::sort(found);
    EXPECT_EQ(found, shapes[mode]) << mode;
    EXPECT_EQ(cooked.materials.at(primitive.material).unlit, mode < 4);
    EXPECT_EQ(test::must(inspect())["triangles"], Value(triangles[mode]));
  }
}

TEST_F(Gltf, TangentsFollowTheTextureAndSplitWhereItIsMirrored) {
  add_accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0});
  add_accessor(2, {0, 1, 1, 1, 0, 0, 1, 1});
  add_accessor<std::uint32_t>(1, {0, 1, 2, 0, 2, 3});
  set_primitive(R"({"attributes": {"POSITION": 1, "TEXCOORD_0": 2}, "indices": 3})");
  EXPECT_EQ(vertex_at({1, 0, 0}).tangent, (Vec4{1, 0, 0, 1}));
  EXPECT_EQ(vertex_at({-1, 0, 0}).tangent, (Vec4{-1, 0, 0, -1}));
  EXPECT_EQ(model().meshes[0].vertices.size(), 6U);
}

TEST_F(Gltf, EqualVerticesMergeAndAreStoredInTheOrderOfUse) {
  add_accessor(3, {9, 9, 9, 0, 1, 0, 1, 1, 0, 1, 0, 0, 0, 0, 0, 1, 1, 0});
  add_accessor<std::uint16_t>(1, {4, 3, 2, 4, 5, 1});
  set_primitive(
      R"({"attributes": {"POSITION": 1}, "indices": 2}, {"attributes": {"POSITION": 0}})");
  const Mesh mesh = model().meshes[0];
  EXPECT_EQ(mesh.indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3, 4, 5, 6}));
  EXPECT_EQ(mesh.primitives.at(1).first_index, 6U);
  EXPECT_EQ(mesh.bounds.high, (Vec3{1, 1, 0}));
}

TEST_F(Gltf, MorphTargetsAreKeptAndANodeMayHaveItsOwnWeights) {
  add_accessor(3, {0, 0, 0, 4, 0, 0, 0, 0, 0});
  set("meshes", R"([{"weights": [0.5], "extras": {"targetNames": ["Wide"]}, "primitives": [
      {"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]}])");
  set("nodes", R"([{"mesh": 0}, {"mesh": 0, "weights": [1]}])");
  const ModelAsset cooked = model();
  ASSERT_EQ(cooked.meshes.size(), 1U);
  EXPECT_EQ(cooked.meshes[0].targets.at(0).name, "Wide");
  EXPECT_EQ(cooked.meshes[0].targets[0].offsets.size(), 1U);
  const auto width = [&](std::uint32_t node) {
    return deformed_mesh(cooked, node, rest_places(cooked), cooked.nodes[node].morph_weights)
        .bounds.high.x;
  };
  EXPECT_EQ(width(0), 3);
  EXPECT_EQ(width(1), 5);
}

TEST_F(Gltf, WeightsThatDoNotAddUpAreScaledAndAVertexWithNoneStays) {
  add_accessor<std::uint8_t>(4, {0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
  add_accessor(4, {0, 0, 0, 0, 3, 3, 0, 0, 0.1F, 0, 0, 0});
  set_primitive(R"({"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}})");
  set("skins", R"([{"joints": [1, 2]}])");
  set("nodes",
      R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 4]}, {"translation": [2, 0, 0]}])");
  const ModelAsset cooked = model();
  const Mesh posed = deformed_mesh(cooked, 0, rest_places(cooked), {});
  EXPECT_TRUE(is_near(posed.vertices[0].position, {0, 0, 0}));
  EXPECT_LT(length(posed.vertices[1].position - Vec3{2, 0, 2}), 1e-3F);
  EXPECT_TRUE(is_near(posed.vertices[2].position, {0, 1, 4}));
}

TEST_F(Gltf, AClipWithTooFewValuesOrFallingTimesIsRefused) {
  add_accessor(1, {0, 1});
  add_accessor(1, {1, 0});
  add_accessor(3, {0, 0, 0, 1, 2, 3});
  const auto animate = [&](std::string_view sampler) {
    set("animations", format_text(R"([{{"samplers": [{{{}}}], "channels": [
        {{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}}])",
                                  sampler));
  };
  animate(R"("input": 1, "output": 3)");
  EXPECT_EQ(model().clips.at(0).seconds, 1);
  animate(R"("input": 1, "output": 3, "interpolation": "CUBICSPLINE")");
  EXPECT_TRUE(test::fails(cook(), "invalid_model", {"animations[0].samplers[0]", "6 values"}));
  animate(R"("input": 2, "output": 3)");
  EXPECT_TRUE(test::fails(cook(), "invalid_model", {"rise"}));
}

TEST_F(Gltf, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
  add_accessor<std::uint8_t>(4, {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
  add_accessor(4, {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0});
  add_accessor(16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1,  //
                    1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1});
  set_primitive(R"({"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}})");
  set("skins", R"([{"joints": [1, 2], "inverseBindMatrices": 3}])");
  set("nodes", R"([{"mesh": 0, "skin": 0, "translation": [100, 0, 0], "scale": [-1, 1, 1]},
                   {"translation": [0, 0, 5], "children": [2]}, {"translation": [2, 0, 0]}])");
  const Bounds bounds = model_bounds(model());
  EXPECT_TRUE(is_near(bounds.low, {0, 0, 0}));
  EXPECT_TRUE(is_near(bounds.high, {3, 1, 0}));
  EXPECT_EQ(vertex_at({100, 1, 0}).normal, (Vec3{0, 0, 1}));

  set("skins", R"([{"joints": [1]}])");
  EXPECT_TRUE(test::fails(cook(), "invalid_model", {"meshes[0].primitives[0]", "joint 1"}));
}

}  // namespace
}  // namespace orrery
