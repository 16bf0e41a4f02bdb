#include <orrery/base/core/random.hpp>
#include <tests/tools/import/gltf_fixture.hpp>

#include <algorithm>
#include <limits>

namespace orrery {
namespace {

using test::fails;
using test::must;

TEST_F(Gltf, ABufferMayBeAFileADataUriOrAChunk) {
  folder.write("a.glb", glb());
  folder.write("b.gltf", "\xef\xbb\xbf" + text("data:application/octet-stream;base64,"
                                               "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"));
  EXPECT_EQ(must(cook()).sources.size(), 2U);
  for (const char* path : {"a.glb", "b.gltf", "models/model.gltf"}) {
    const CookedModel cooked = must(import_model(root, path));
    EXPECT_EQ(model_bounds(cooked.model).high, (Vec3{1, 1, 0}));
    EXPECT_EQ(cooked.sources.at(0), (AssetVersion{path, hash_text(must(root.read(path)))}));
  }
}

TEST_F(Gltf, AMissingOrShortBufferIsNamed) {
  folder.write("a.gltf", text("a.bin"));
  EXPECT_TRUE(fails(inspect_asset(root, "a.gltf"), "missing_file", {"a.gltf:", "a.bin"}));
  folder.write("a.bin", buffer.substr(1));
  EXPECT_TRUE(fails(inspect_asset(root, "a.gltf"), "invalid_model", {"a.bin", "35 bytes of 36"}));
}

TEST_F(Gltf, ARequiredExtensionIsRefusedByNameButStillCounted) {
  set("extensionsUsed",
      R"(["KHR_materials_unlit", "KHR_materials_iridescence", "KHR_draco_mesh_compression"])");
  EXPECT_TRUE(cook());
  set("extensionsRequired", R"(["KHR_draco_mesh_compression"])");
  set("accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 24},
                       {"componentType": 5123, "type": "SCALAR", "count": 36}])");
  set_primitive(R"({"attributes": {"POSITION": 0}, "indices": 1})");
  EXPECT_TRUE(fails(cook(), "unsupported_extension", {"model.gltf", "KHR_draco_mesh_compression"}));
  EXPECT_EQ(must(inspect()), test::json(R"({
      "nodes": 1, "meshes": 1, "materials": 0, "animations": 0, "skins": 0, "triangles": 12,
      "unsupported_extensions": ["KHR_draco_mesh_compression", "KHR_materials_iridescence"]})"));
}

TEST_F(Gltf, AnErrorGivesTheLineAndTheJsonPath) {
  folder.write("a.gltf", "{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{},\n{\"mesh\": 4}]}");
  EXPECT_EQ(import_model(root, "a.gltf").error().located_message(),
            "a.gltf:3: nodes[1].mesh: expected an index below 0, found 4");
}

TEST_F(Gltf, EachKindOfFaultIsRefusedAtItsPlace) {
  struct Fault {
    std::string_view key;
    std::string_view json;
    std::string_view words;
    std::string_view code = "invalid_model";
  };
  const std::vector<Fault> faults{
      {"asset", R"({"version": "1.0"})", "glTF 1.0", "unsupported_format"},
      {"asset", "[]", "asset: expected an object"},
      {"bufferViews", R"([{"buffer": 1, "byteLength": 4}])", "bufferViews[0].buffer"},
      {"bufferViews", R"([{"buffer": 0, "byteOffset": 4294967295, "byteLength": 2}])", "only"},
      {"bufferViews", R"([{"buffer": 0, "byteLength": 35}])", "accessors[0]: it needs bytes"},
      {"bufferViews", R"([{"buffer": 0, "byteLength": 36, "byteStride": 4}])", "stride of 4"},
      {"accessors", R"([{"componentType": 1, "type": "VEC3", "count": 3}])", "componentType"},
      {"accessors", R"([{"componentType": 5126, "type": "VEC5", "count": 3}])", "VEC5"},
      {"accessors", R"([{"componentType": 5126, "type": "VEC3", "count": -1}])", "count"},
      {"accessors", R"([{"componentType": 5126, "type": "VEC2", "count": 3}])", "POSITION"},
      {"accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 1e9}])", "limit",
       "too_large"},
      {"accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 3,
          "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}}}])",
       "sparse.indices: one is 3"},
      {"meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])", "is 3"},
      {"meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}, "indices": 0}]}])", "scalars"},
      {"meshes", R"([{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 2}}]}])", "NORMAL"},
      {"meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}, "mode": 7}]}])", "mode"},
      {"meshes", R"([{"primitives": [{"attributes": {}, "material": 0}]}])", "material"},
      {"materials", R"([{"alphaMode": "GLASS"}])", "GLASS"},
      {"materials", R"([{"normalTexture": {"index": 0}}])", "normalTexture.index"},
      {"nodes", R"([{"children": [1]}, {"children": [0]}])", "cycle"},
      {"nodes", R"([{"children": [0]}])", "cycle"},
      {"nodes", R"([{"children": [2]}, {"children": [2]}, {}])", "two parents"},
      {"nodes", R"([{"translation": [1e39, 0, 0]}])", "translation[0]"},
      {"nodes", R"([{"scale": [1, 1]}])", "3 numbers"},
      {"nodes", R"([{"scale": [1e30, 1, 1], "children": [1]}, {"scale": [1e30, 1, 1]}])", "finite"},
      {"scenes", R"([{"nodes": [0, 0]}])", "twice"},
      {"scene", "0", "scene: expected"},
      {"skins", R"([{"joints": [0], "inverseBindMatrices": 0}])", "MAT4"},
      {"animations", R"([{"samplers": [{"input": 9}], "channels": []}])", "samplers[0].input"},
  };
  add_accessor<std::uint8_t>(1, {0, 1, 3});
  add_accessor(3, {0, 0, 1});
  const Value good = document;
  for (const Fault& fault : faults) {
    document = good;
    set(fault.key, fault.json);
    EXPECT_TRUE(fails(cook(), fault.code, {"models/model.gltf:", fault.words}));
    EXPECT_TRUE(fails(inspect(), fault.code, {"models/model.gltf:", fault.words}));
  }
}

TEST_F(Gltf, ANumberThatIsNotFiniteIsRefused) {
  add_accessor(1, {0, std::numeric_limits<float>::quiet_NaN()});
  EXPECT_TRUE(fails(cook(), "invalid_model", {"accessors[1]", "not finite"}));
}

TEST_F(Gltf, ASmallFileCannotAskForAHugeModel) {
  set("accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 60000000}])");
  EXPECT_TRUE(fails(cook(), "too_large", {"meshes[0].primitives[0]"}));
}

/// A model that uses most of the reader.
class Busy : public Gltf {
 protected:
  Busy() {
    add_accessor<std::uint8_t>(1, {0, 1, 2, 1});
    add_accessor<std::uint8_t>(4, {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
    add_accessor(4, {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0});
    add_accessor(2, {0, 0, 1, 0, 0, 1});
    add_view(must(encode_png({3, 2, std::vector<std::uint8_t>(24, 90)})));
    add("accessors", R"({"componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 2,
        "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}}})");
    set("images", R"([{"bufferView": 5}])");
    set("textures", R"([{"source": 0}])");
    set("materials", R"([{"normalTexture": {"index": 0, "texCoord": 0}}])");
    set("meshes", R"([{"weights": [1], "primitives": [{"indices": 1, "material": 0, "mode": 5,
        "attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3, "TEXCOORD_0": 4},
        "targets": [{"POSITION": 5}]}]}])");
    set("skins", R"([{"joints": [1, 2]}])");
    set("nodes", R"([{"mesh": 0, "skin": 0, "rotation": [0, 1, 0, 0]}, {"children": [2]},
                     {"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,2,3,1]}])");
    set("scenes", R"([{"nodes": [0, 1]}])");
  }
};

TEST_F(Busy, EveryTruncationIsAnErrorThatNamesTheFile) {
  folder.write("a.bin", buffer);
  for (const auto& [name, bytes] : {std::pair{"a.glb", glb()}, {"a.gltf", text("a.bin")}}) {
    folder.write(name, bytes);
    ASSERT_TRUE(import_model(root, name));
    for (std::size_t length = 0; length + 1 < bytes.size(); length += length < 32 ? 1 : 7) {
      folder.write(name, bytes.substr(0, length));
      const Result<CookedModel> cooked = import_model(root, name);
      ASSERT_FALSE(cooked || inspect_asset(root, name)) << name << " " << length;
      ASSERT_TRUE(fails(cooked, cooked.error().code, {name}));
    }
  }
}

TEST_F(Busy, CorruptionGivesAnErrorOrASoundModel) {
  const std::string good = glb();
  Random random{3};
  int survivors = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = good;
    for (int change = 0; change <= round % 3; ++change) {
      // Most random bytes only break the JSON, so digits and the buffer get their own share.
      if (round % 4 == 0) {
        bytes[random.below(bytes.size())] = static_cast<char>(random.next());
      } else if (round % 4 == 1) {
        bytes[bytes.size() - 1 - random.below(buffer.size())] = static_cast<char>(random.next());
      } else if (const auto digit = bytes.find_first_of("0123456789", random.below(bytes.size()));
                 digit != std::string::npos) {
        bytes[digit] = static_cast<char>('0' + random.below(10));
      }
    }
    folder.write("a.glb", bytes);
    if (const Result<CookedModel> cooked = import_model(root, "a.glb")) {
      ++survivors;
    } else {
      ASSERT_TRUE(fails(cooked, cooked.error().code, {"a.glb"})) << round;
    }
  }
  EXPECT_GT(survivors, 100);
  EXPECT_LT(survivors, 1900);
}

}  // namespace
}  // namespace orrery
