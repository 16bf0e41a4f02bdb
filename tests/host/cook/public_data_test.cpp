#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/cooker.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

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
  const Assets::Cook cook = cooker.cook_for(data, "");
  for (const std::vector<std::string>& row : rows) {
    SCOPED_TRACE(row[0]);
    const ModelAsset model = must(cook(row[0])).model;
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
