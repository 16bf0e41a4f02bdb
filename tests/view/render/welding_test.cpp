#include <orrery/view/render/detail/welding.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <tests/support/results.hpp>

#include <set>

namespace orrery::test {
namespace {

std::size_t welded_corners(const Mesh& mesh) {
  const std::vector<std::uint32_t> welded = detail::weld_indices(mesh, mesh.indices);
  for (std::size_t at = 0; at < welded.size(); ++at) {
    EXPECT_EQ(mesh.vertices[welded[at]].position, mesh.vertices[mesh.indices[at]].position);
  }
  return std::set(std::from_range, welded).size();
}

TEST(Welding, JoinsOnlyWhatAlwaysMovesTogether) {
  Mesh cube = must(make_builtin_model("builtin:cube")).meshes[0];
  ASSERT_EQ(cube.vertices.size(), 24U);
  EXPECT_EQ(welded_corners(cube), 8U);
  cube.weights.resize(24);
  cube.weights[5].joints[0] = 1;
  EXPECT_EQ(welded_corners(cube), 9U);
  cube.targets.resize(1);
  EXPECT_EQ(welded_corners(cube), 0U);
}

}  // namespace
}  // namespace orrery::test
