#pragma once

#include <orrery/base/image/image.hpp>
#include <tests/tools/import/imported.hpp>

#include <vector>

namespace orrery {

std::ostream& operator<<(std::ostream& stream, Vec3 vector);
::testing::AssertionResult is_near(Vec3 actual, Vec3 expected);

/// Builds a glTF file piece by piece. It starts as one node that shows one triangle, whose
/// positions are accessor 0.
class Gltf : public ::testing::Test {
 protected:
  Gltf();

  /// Each of these returns the index of what it adds.
  int add_view(std::string_view bytes, int stride = 0);
  int add(std::string_view array, std::string_view json);

  template <class T>
  int add_view(const std::vector<T>& values, int stride = 0) {
    return add_view({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)},
                    stride);
  }

  template <class T = float>
  int add_accessor(int width, const std::vector<T>& values, bool normalized = false) {
    const int integer = (sizeof(T) == 1 ? 5120 : sizeof(T) == 2 ? 5122 : 5124) + (T(-1) > 0);
    return describe_view(add_view(values), std::floating_point<T> ? 5126 : integer, width,
                         values.size() / width, normalized);
  }

  /// Sets a member of the root.
  void set(std::string_view key, std::string_view json);
  /// Replaces the meshes with one that has this primitive.
  void set_primitive(std::string_view json);

  /// The JSON, with its buffer at `uri`.
  [[nodiscard]] std::string text(std::string_view uri) const;
  [[nodiscard]] std::string glb() const;

  /// These save models/model.gltf and models/model.bin first.
  [[nodiscard]] Result<CookedModel> cook() const;
  [[nodiscard]] Result<Value> inspect() const;
  [[nodiscard]] ModelAsset model() const { return test::must(cook()).model; }
  /// The vertex of each index of the first mesh.
  [[nodiscard]] std::vector<Vertex> corners() const;
  [[nodiscard]] Vertex vertex_at(Vec3 position) const;

  test::TemporaryFolder folder;
  Folder root{folder.path()};
  Value document;
  std::string buffer;

 private:
  int describe_view(int view, int component, int width, std::size_t count, bool normalized);
  void save() const;
};

}  // namespace orrery
