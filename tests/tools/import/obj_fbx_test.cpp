#include <orrery/world/pose/keys.hpp>
#include <tests/tools/import/gltf_fixture.hpp>

#include <algorithm>

namespace orrery {
namespace {

using test::fails;
using test::must;

constexpr std::string_view painted_quad = R"(mtllib  paint.mtl
o Sign
v 0 0 0
v 2 0 0
v 2 1 0
v 0 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl wood
f 1/1 2/2 3/3 4/4
usemtl glass
f 1 2 3
)";

/// A triangle on the file's three axes, under a node that is moved along Y and turned about Z.
std::string fbx(int version, std::string_view settings) {
  return format_text(R"(; FBX project file
FBXHeaderExtension:  {{
  FBXHeaderVersion: 1003
  FBXVersion: {}
}}
GlobalSettings:  {{
  Properties70:  {{
{}
  }}
}}
Objects:  {{
  Geometry: 1, "Geometry::", "Mesh" {{
    Vertices: *9 {{
      a: 100,0,0,0,200,0,0,0,300
    }}
    PolygonVertexIndex: *3 {{
      a: 0,1,-3
    }}
  }}
  Model: 2, "Model::Sail", "Mesh" {{
    Properties70:  {{
      P: "Lcl Translation", "Lcl Translation", "", "A",0,1000,0
      P: "PreRotation", "Vector3D", "Vector", "",0,0,90
    }}
  }}
}}
Connections:  {{
  C: "OO",2,0
  C: "OO",1,2
}}
)",
                     version, settings);
}

constexpr std::string_view z_up = R"(P: "UpAxis", "int", "Integer", "",2
P: "FrontAxis", "int", "Integer", "",1
P: "FrontAxisSign", "int", "Integer", "",-1)";

class ObjAndFbx : public Imported {
 protected:
  void paint(std::string_view texture) {
    folder.write("m/paint.mtl", format_text("newmtl wood\nKd 0.5 0 0\nmap_Kd {}\n"
                                            "newmtl glass\nKd 0 0 1\nd 0.25\n",
                                            texture));
  }

  std::string png = must(encode_png({2, 2, std::vector<std::uint8_t>(16, 200)}));
};

TEST_F(ObjAndFbx, AnObjHasItsMaterialsTexturesAndTangents) {
  paint(R"(.\maps\wood.png)");
  folder.write("m/maps/wood.png", png);
  const ModelAsset model = must(cook<ModelAsset>("m/a.obj", painted_quad));
  ASSERT_EQ(model.nodes.size(), 1U);
  EXPECT_EQ(model.nodes[0].name, "Sign");
  const Mesh& mesh = model.meshes.at(0);
  EXPECT_EQ(mesh.primitives.at(0).index_count, 6U);
  EXPECT_EQ(model.materials.at(0).base_color_texture.texture, 0);
  EXPECT_EQ(model.textures.at(0).levels.size(), 2U);
  EXPECT_EQ(model.materials.at(1).alpha_mode, AlphaMode::blend);
  EXPECT_EQ(model.materials[1].base_color.a, 0.25F);
  const Vertex corner = *std::ranges::find(mesh.vertices, Vec3{2, 1, 0}, &Vertex::position);
  EXPECT_EQ(corner.uv[0], (Vec2{1, 0}));
  EXPECT_TRUE(is_near(corner.normal, {0, 0, 1}));
  EXPECT_EQ(corner.tangent, (Vec4{1, 0, 0, 1}));
  ASSERT_EQ(reply.sources.size(), 3U);
  EXPECT_EQ(reply.sources[2].path, "m/maps/wood.png");
  EXPECT_TRUE(reply.warnings.empty());
}

TEST_F(ObjAndFbx, ATextureFromAnotherMachineIsLookedForNearby) {
  paint(R"(C:\Users\me\wood.png)");
  EXPECT_TRUE(must(cook<ModelAsset>("m/a.obj", painted_quad)).textures.empty());
  EXPECT_TRUE(test::matches(reply.warnings.at(0), "missing_file", {"m/a.obj", "wood.png"}));
  EXPECT_TRUE(std::ranges::contains(reply.sources, AssetVersion{"m/wood.png", 0}));
  folder.write("m/textures/wood.png", png);
  EXPECT_EQ(must(cook<ModelAsset>("m/a.obj", painted_quad)).textures.size(), 1U);
}

TEST_F(ObjAndFbx, NothingOutsideTheRootIsRead) {
  const std::string outside = folder.write("wood.png", png);
  folder.write("m/a.obj", painted_quad);
  for (const std::string& name : {std::string("../wood.png"), outside}) {
    paint(name);
    EXPECT_TRUE(must(import_model(Folder(folder.path() + "/m"), "a.obj")).model.textures.empty());
  }
  folder.write("paint.mtl", "newmtl glass\nd 0.5\n");
  folder.write("m/n/b.obj",
               "mtllib ../../paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl glass\nf 1 2 3");
  EXPECT_EQ(must(import_model(root, "m/n/b.obj")).model.materials.at(0).base_color.a, 0.5F);
  const CookedModel confined = must(import_model(Folder(folder.path() + "/m"), "n/b.obj"));
  EXPECT_EQ(confined.model.materials.at(0).base_color.a, 1);
}

TEST_F(ObjAndFbx, SettingsScaleAModelAndStandItUp) {
  const ModelAsset model =
      must(cook<ModelAsset>("a.obj", painted_quad, {.model = {.scale = 10, .z_up = true}}));
  EXPECT_TRUE(is_near(model.meshes.at(0).bounds.low, {0, 0, -10}));
  EXPECT_TRUE(is_near(model.meshes[0].bounds.high, {20, 0, 0}));
  EXPECT_TRUE(is_near(model.meshes[0].vertices.at(0).normal, {0, 1, 0}));
}

TEST_F(ObjAndFbx, AnFbxEndsUpInMetresWithYUp) {
  const ModelAsset plain = must(cook<ModelAsset>("a.fbx", fbx(7400, "")));
  ASSERT_EQ(plain.nodes.size(), 1U);
  EXPECT_EQ(plain.nodes[0].name, "Sail");
  EXPECT_TRUE(is_near(plain.meshes.at(0).bounds.high, {1, 2, 3}));
  EXPECT_TRUE(is_near(model_bounds(plain).low, {-2, 10, 0}));
  EXPECT_TRUE(is_near(model_bounds(plain).high, {0, 11, 3}));

  const ModelAsset stood = must(cook<ModelAsset>("a.fbx", fbx(7400, z_up)));
  EXPECT_TRUE(is_near(model_bounds(stood).low, {-2, 0, -11}));
  EXPECT_TRUE(is_near(model_bounds(stood).high, {0, 3, -10}));

  const ModelAsset millimetres = must(
      cook<ModelAsset>("a.fbx", fbx(7400, R"(P: "UnitScaleFactor", "double", "Number", "",0.1)")));
  EXPECT_TRUE(is_near(millimetres.nodes.at(0).position, {0, 1, 0}));
}

TEST_F(ObjAndFbx, AnFbxCurveKeepsItsStepsLinesAndSlopes) {
  // Held for a second, straight for one, and then a cubic that leaves at 2 and arrives flat.
  std::string text = fbx(7400, R"(P: "TimeMode", "enum", "", "",11)");
  text.insert(text.find("  Model: 2"), R"(
  AnimationStack: 3, "AnimStack::Hoist", "" {
  }
  AnimationLayer: 4, "AnimLayer::Base", "" {
  }
  AnimationCurveNode: 5, "AnimCurveNode::T", "" {
  }
  AnimationCurve: 6, "AnimCurve::", "" {
    KeyTime: *4 { a: 0,46186158000,92372316000,138558474000 }
    KeyValueFloat: *4 { a: 1,2,4,5 }
    KeyAttrFlags: *3 { a: 2,4,1032 }
    KeyAttrDataFloat: *12 { a: 0,0,218434821,0,0,0,218434821,0,1073741824,0,218434821,0 }
    KeyAttrRefCount: *3 { a: 1,1,2 }
  }
)");
  text.insert(text.find(R"(  C: "OO",2,0)"), R"(
  C: "OO",4,3
  C: "OO",5,4
  C: "OP",5,2, "Lcl Translation"
  C: "OP",6,5, "d|X"
)");
  const ModelClip clip = must(cook<ModelAsset>("a.fbx", text)).clips.at(0);
  EXPECT_EQ(clip.name, "Hoist");
  EXPECT_FLOAT_EQ(clip.seconds, 3);
  for (const auto [time, x] : {Vec2{0.9F, 1}, {1.5F, 3}, {2.5F, 4.75F}, {3, 5}}) {
    EXPECT_NEAR(pose::sample_vector(clip.tracks.at(0), time).x * 100, x, 1e-4F) << time;
  }
}

TEST_F(ObjAndFbx, ALeftHandedFbxKeepsItsFrontFaces) {
  const std::string bytes = fbx(7400, R"(P: "CoordAxisSign", "int", "Integer", "",-1)");
  const Mesh mesh = must(cook<ModelAsset>("a.fbx", bytes)).meshes.at(0);
  const auto at = [&](int i) { return mesh.vertices[mesh.indices.at(i)].position; };
  EXPECT_TRUE(is_near(normalize(cross(at(1) - at(0), at(2) - at(0))), mesh.vertices[0].normal));
  EXPECT_LT(mesh.vertices[0].normal.x, 0);
}

TEST_F(ObjAndFbx, WhatCannotBeReadIsRefused) {
  EXPECT_TRUE(fails(cook<ModelAsset>("a.fbx", fbx(6100, "")), "unsupported_format",
                    {"a.fbx", "FBX 6.1", "2011"}));
  EXPECT_TRUE(fails(cook<ModelAsset>("a.fbx", fbx(7400, "").substr(0, 200)), "invalid_model"));
  for (const char* text : {"", "just some words, and more words\n", "v 0 0 0\nv 1 0 0\nf 1 2 9\n",
                           "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}) {
    EXPECT_TRUE(fails(cook<ModelAsset>("a.obj", text), "invalid_model", {"a.obj"})) << text;
    EXPECT_TRUE(fails(cook<ModelAsset>("a.fbx", text), "invalid_model", {"a.fbx"})) << text;
  }
}

}  // namespace
}  // namespace orrery
