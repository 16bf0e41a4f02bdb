#pragma once

#include <orrery/base/core/random.hpp>
#include <orrery/world/polygons/boolean.hpp>
#include <orrery/world/polygons/edits.hpp>
#include <orrery/world/polygons/faults.hpp>
#include <orrery/world/polygons/primitives.hpp>
#include <tests/support/results.hpp>

#include <cstdlib>
#include <map>

namespace orrery::polygons {

using test::fails;
using test::must;

/// ORRERY_TEST_ROUNDS multiplies it, for a longer search.
inline std::uint64_t rounds(std::uint64_t in_release) {
  const char* more = std::getenv("ORRERY_TEST_ROUNDS");
  const std::uint64_t count = in_release * parse_unsigned(more != nullptr ? more : "").value_or(1);
#ifdef NDEBUG
  return count;
#else
  return count / 25 + 1;
#endif
}

inline PolygonMesh placed(const Form& form, Vec3 position = {}, Quat rotation = {}) {
  PolygonMesh mesh = must(make_primitive(form));
  transform(mesh, Affine::from_parts(position, rotation, {1, 1, 1}));
  return mesh;
}

inline PolygonMesh box(Vec3 low = {-0.5F, -0.5F, -0.5F}, Vec3 high = {0.5F, 0.5F, 0.5F}) {
  return placed({.size = high - low}, (low + high) / 2);
}

inline Selection facing(const PolygonMesh& mesh, Vec3 normal, Element element = Element::face) {
  return filtered(mesh, select_all(mesh, element), {.facing = normal});
}

/// As triangles, and by the test's own count: each edge is run as often one way as the other.
inline ::testing::AssertionResult is_watertight(const PolygonMesh& mesh) {
  if (const Result<> sound = check_structure(mesh); !sound) {
    return ::testing::AssertionFailure() << sound.error().message;
  }
  std::map<Edge, int> runs;
  for (const Face& face : mesh.faces) {
    std::vector<Triangle> triangles;
    triangulate(mesh, face, triangles);
    for (const Triangle& triangle : triangles) {
      for (std::size_t i = 0; i < 3; ++i) {
        const Edge edge{face.at(triangle[i]), face.at(triangle[(i + 1) % 3])};
        runs[edge.sorted()] += edge.from < edge.to ? 1 : -1;
      }
    }
  }
  for (const auto& [edge, balance] : runs) {
    if (balance != 0) {
      return ::testing::AssertionFailure() << "open along " << edge.from << ", " << edge.to;
    }
  }
  return ::testing::AssertionSuccess();
}

/// Closed, with no fault of any kind.
inline ::testing::AssertionResult is_solid(const PolygonMesh& mesh) {
  std::vector<Fault> faults = find_degenerate_faces(mesh);
  faults.append_range(must(find_crossings(mesh)));
  return faults.empty() ? is_watertight(mesh)
                        : ::testing::AssertionFailure() << faults.front().error().message;
}

/// With `on_lattice`, its sizes and place are whole quarters and it is square to the axes, so two
/// such share planes, edges and vertices.
inline PolygonMesh random_solid(Random& random, bool on_lattice) {
  const auto count = [&](std::uint32_t least, std::uint32_t most) {
    return least + static_cast<std::uint32_t>(random.below(most - least + 1));
  };
  const auto number = [&](float least, float most) {
    const float drawn = random.range(least, most);
    return on_lattice ? float(int(drawn * 4)) / 4 : drawn;
  };
  const auto vector = [&](float least, float most) {
    return Vec3{number(least, most), number(least, most), number(least, most)};
  };
  const Form form{static_cast<Form::Kind>(random.below(7)),
                  vector(0.75F, 2),
                  on_lattice ? 4 * count(1, 3) : count(3, 14),
                  on_lattice ? 2 * count(2, 3) : count(3, 8),
                  count(1, 4),
                  0.25F,
                  number(0, 0.6F),
                  random.below(2) == 0};
  const Vec3 position = vector(-0.6F, 0.6F);
  const Vec3 angles{number(0, 7), number(0, 7), number(0, 7)};
  const Vec3 turns = on_lattice ? angles * (2 * math::pi_f) : angles;
  return placed(form, position, Quat::from_euler(turns.x, turns.y, turns.z));
}

}  // namespace orrery::polygons
