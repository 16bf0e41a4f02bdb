#pragma once

#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/cook/survey.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <filesystem>

namespace orrery::test {

constexpr std::string_view triangle = R"({
  "asset": {"version": "2.0"},
  "buffers": [{"uri": "../data/triangle.bin", "byteLength": 36}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "nodes": [{"mesh": 0}]})";

/// A project with models/a.gltf, a triangle whose corners are in another file.
class Kitchen : public ::testing::Test {
 protected:
  Kitchen() {
    project.write("models/a.gltf", triangle);
    project.write("data/triangle.bin", corners(1));
  }

  static std::string corners(float width) {
    const std::array<float, 9> numbers{0, 0, 0, width, 0, 0, 0, 1, 0};
    return {reinterpret_cast<const char*>(&numbers), sizeof numbers};
  }
  static std::string obj(int width) {
    return format_text("v 0 0 0\nv {} 0 0\nv 0 1 0\nf 1 2 3\n", width);
  }

  static Cooker make_cooker(CookerOptions options = {}) {
    options.worker_folder = program_folder();
    return Cooker(options);
  }
  [[nodiscard]] std::shared_ptr<AssetLibrary> open(const Cooker& cooker = make_cooker()) const {
    return std::make_shared<AssetLibrary>(root, cooker, options);
  }

  static float width_of(const AssetLibrary& library, const std::string& path = "models/a.gltf") {
    return model_bounds(must(library.model(path)).model).high.x;
  }
  /// Whether a new run gets a triangle of this width without a worker.
  [[nodiscard]] bool is_cached(float width, const std::string& path = "models/a.gltf") const {
    const Cooker cooker = make_cooker();
    EXPECT_EQ(width_of(*open(cooker), path), width);
    return cooker.worker_ids().empty();
  }

  [[nodiscard]] std::string at(const std::string& path) const { return root.path() + '/' + path; }
  [[nodiscard]] std::vector<std::string> entries() const { return list_folder(at("cache/cooked")); }

  TemporaryFolder project;
  Folder root{project.path()};
  LibraryOptions options{.cache_folder = at("cache"), .writes_metas = true};
};

}  // namespace orrery::test
