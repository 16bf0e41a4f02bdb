#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/world/assets/deform.hpp>
#include <orrery/world/pose/pose.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

namespace orrery {
namespace {

using test::must;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    parts.push_back(part);
  }
  return parts;
}

/// A model's triangles where its nodes put them.
struct Surface {
  Surface(const ModelAsset& model, const Affine& placement) {
    std::vector<Affine> worlds;
    for (const ModelNode& node : model.nodes) {
      worlds.push_back((node.parent < 0 ? placement : worlds[node.parent]) *
                       Affine::from_parts(node.position, node.rotation, node.scale));
      // One twin was exported without the cone that its FBX has.
      if (node.mesh >= 0 && node.name != "Cone") {
        add(model.meshes[node.mesh], worlds.back());
      }
    }
  }

  /// Skinned and morphed.
  Surface(const pose::Repertoire& repertoire, const Animator& animator) {
    const ModelAsset& model = *repertoire.model;
    pose::Pose pose;
    pose.sample({repertoire, animator, {}});
    pose.place(model);
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
      if (model.nodes[node].mesh >= 0) {
        const auto weights = std::span(pose.morph_weights).subspan(repertoire.first_morph[node]);
        add(deformed_mesh(model, node, pose.places, weights), pose.places[node]);
      }
    }
  }

  /// From any of its vertices to the nearest of `other`.
  [[nodiscard]] float widest_gap(const Surface& other) const {
    float widest = 0;
    for (const Vertex& a : vertices) {
      float nearest = Bounds::far;
      for (const Vertex& b : other.vertices) {
        nearest = std::min(nearest, length(a.position - b.position));
      }
      widest = std::max(widest, nearest);
    }
    return widest;
  }

  void add(const Mesh& mesh, const Affine& map) {
    const Affine cofactors{cross(map.y, map.z), cross(map.z, map.x), cross(map.x, map.y)};
    const float sign = map.determinant() < 0 ? -1 : 1;
    for (const Vertex& vertex : mesh.vertices) {
      vertices.push_back({.position = map.point(vertex.position),
                          .normal = normalize(cofactors.direction(vertex.normal) * sign),
                          .uv = vertex.uv});
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3, ++triangles) {
      const auto at = [&](std::size_t k) {
        return map.point(mesh.vertices[mesh.indices[i + k]].position);
      };
      area += length(cross(at(1) - at(0), at(2) - at(0))) / 2;
    }
  }

  /// How many of its vertices have no equal in `other`, by place, normal and texture coordinate.
  [[nodiscard]] std::ptrdiff_t count_unmatched(const Surface& other) const {
    const float tolerance = 1e-4F * std::sqrt(area);
    return std::ranges::count_if(vertices, [&](const Vertex& a) {
      return std::ranges::none_of(other.vertices, [&](const Vertex& b) {
        return length(a.position - b.position) < tolerance && dot(a.normal, b.normal) > 0.999F &&
               std::abs(a.uv[0].x - b.uv[0].x) + std::abs(a.uv[0].y - b.uv[0].y) < 1e-3F;
      });
    });
  }

  std::vector<Vertex> vertices;
  std::size_t triangles = 0;
  float area = 0;
};

class PublicData : public ::testing::Test {
 protected:
  void SetUp() override {
    if (test::data_folder().empty()) {
      GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    }
    for (const std::string& line : split(must(data.read("expected.tsv")), '\n')) {
      rows.push_back(split(line, '\t'));
    }
    columns = rows.front();
    rows.erase(rows.begin());
    ASSERT_FALSE(rows.empty());
  }

  Folder data{test::data_folder()};
  Cooker cooker{{.worker_folder = test::program_folder()}};
  AssetLibrary library{data, cooker};
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
};

TEST_F(PublicData, EveryModelHasItsExpectedCounts) {
  for (const std::vector<std::string>& row : rows) {
    const Value summary = must(cooker.inspect(data.path() + "/" + row[0]));
    for (std::size_t i = 1; columns.at(i) != "extensions_required"; ++i) {
      EXPECT_EQ(summary[columns[i]], test::json(row[i])) << row[0] << " " << columns[i];
    }
  }
}

TEST_F(PublicData, EveryModelCooksAndKeepsItsTriangles) {
  for (const std::vector<std::string>& row : rows) {
    SCOPED_TRACE(row[0]);
    const ModelAsset model = must(library.model(row[0])).model;
    EXPECT_FALSE(model_bounds(model).empty());
    std::uint64_t triangles = 0;
    for (std::size_t mesh = 0; mesh < std::stoul(row[2]); ++mesh) {
      for (const Primitive& primitive : model.meshes.at(mesh).primitives) {
        triangles += primitive.topology == Topology::triangles ? primitive.index_count / 3 : 0;
      }
    }
    EXPECT_EQ(triangles, std::stoul(row[6]));
  }
}

TEST_F(PublicData, EveryFileImportsButTheOneInFbx6) {
  std::map<SourceKind, int> counts;
  for (const std::string& path : list_asset_files(data)) {
    const SourceKind kind = source_kind(path);
    ++counts[kind];
    if (path.contains("_6100_")) {
      EXPECT_TRUE(test::fails(library.model(path), "unsupported_format", {"FBX 6.1", "2011"}));
    } else if (kind == SourceKind::model) {
      EXPECT_FALSE(must(library.model(path)).model.nodes.empty()) << path;
    } else if (kind == SourceKind::texture) {
      EXPECT_GT(must(library.texture(path)).texture.width, 0U) << path;
    } else if (kind == SourceKind::tiled) {
      EXPECT_FALSE(must(library.tiled(path)).json.text.empty()) << path;
    } else {
      EXPECT_GT(must(library.sound(path)).sound.frames(), 1000U) << path;
    }
  }
  EXPECT_EQ(counts.size(), 4U);
}

TEST_F(PublicData, EachUnposedFbxAgreesWithItsObjTwin) {
  // An OBJ has no unit, so its twin's is given here: centimetres from Maya, inches from 3ds Max,
  // which also wrote it with +Z up.
  const auto placement = [](const std::string& name) {
    const float unit = name.starts_with("maya") ? 0.01F : name.starts_with("max") ? 0.0254F : 1;
    const float pitch = name.starts_with("max") ? -math::pi_f / 2 : 0;
    return Affine::from_parts({}, Quat::from_euler(0, pitch, 0), {unit, unit, unit});
  };
  int compared = 0;
  for (const std::string& line : split(must(data.read("fbx/pairs.tsv")), '\n')) {
    const std::vector<std::string> row = split(line, '\t');
    if (row.at(3) != "-" || row[0].contains("_6100_")) {
      continue;
    }
    SCOPED_TRACE(row[0]);
    const Surface fbx(must(library.model("fbx/" + row[0])).model, {});
    const Surface obj(must(library.model("fbx/" + row[1])).model, placement(row[1]));
    EXPECT_EQ(fbx.triangles, obj.triangles);
    EXPECT_NEAR(fbx.area, obj.area, obj.area * 0.005);
    EXPECT_EQ(fbx.count_unmatched(obj), 0);
    EXPECT_EQ(obj.count_unmatched(fbx), 0);
    ++compared;
  }
  EXPECT_EQ(compared, 8);
}

TEST_F(PublicData, EachPosedFbxAgreesWithItsObjTwin) {
  const Assets assets(data,
                      [&](std::string_view path) { return library.model(std::string(path)); });
  int compared = 0;
  for (const std::string& line : split(must(data.read("fbx/pairs.tsv")), '\n')) {
    const std::vector<std::string> row = split(line, '\t');
    if (row.at(3) == "-" || row[0] == "fbx") {
      continue;
    }
    SCOPED_TRACE(row[1]);
    const Animator animator{
        .clip = row[2] == "-" ? "" : row[2], .loop = false, .start = std::stof(row[3]) / 24};
    const Surface fbx(*must(pose::load_repertoire(assets, "fbx/" + row[0], animator)), animator);
    const float unit = row[1].starts_with("maya") ? 0.01F : 1;
    const ModelAsset twin = must(library.model("fbx/" + row[1])).model;
    const Surface obj(twin, Affine::from_parts({}, {}, {unit, unit, unit}));
    const float size = 2 * length(model_bounds(twin).half_extents()) * unit;
    const float gap = std::max(fbx.widest_gap(obj), obj.widest_gap(fbx)) / size;
    RecordProperty(row[1], format_text("{:.2g}", gap));
    EXPECT_EQ(fbx.triangles, obj.triangles);
    EXPECT_LT(gap, 1e-4F);
    ++compared;
  }
  EXPECT_EQ(compared, 8);
}

TEST_F(PublicData, EveryKindOfPngHasItsSize) {
  const std::vector<std::string> names = list_folder(data.path() + "/images/pngsuite");
  ASSERT_FALSE(names.empty());
  for (const std::string& name : names) {
    const std::string path = "images/pngsuite/" + name;
    // The header holds the width in four big-endian bytes, and all these images are small.
    const auto width = static_cast<std::uint8_t>(must(data.read(path)).at(19));
    EXPECT_EQ(must(cooker.inspect(data, path))["width"], Value(width)) << name;
  }
}

}  // namespace
}  // namespace orrery
