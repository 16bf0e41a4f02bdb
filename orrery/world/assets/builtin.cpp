#include <orrery/base/core/assert.hpp>
#include <orrery/world/assets/builtin.hpp>

#include <algorithm>
#include <ranges>

namespace orrery {
namespace {

constexpr float radius = 0.5F;
/// Around the Y axis, for the mesh and each of its coarser versions. Each divides the first, so
/// their vertices are among its own. A quarter as many rings lie between a pole and the equator.
constexpr std::array<std::uint32_t, max_lods + 1> segment_counts{48, 24, 12, 8};

/// The sine and cosine of a fraction of a turn, as x and y. They are exact at the quarters, so
/// seams and poles close.
Vec2 turn(double fraction) {
  const auto snap = [](double value) {
    return value * value < 1e-24 ? 0.0F : static_cast<float>(value);
  };
  const double angle = 2 * math::pi * fraction;
  return {snap(math::sin(angle)), snap(math::cos(angle))};
}

void add_square(Mesh& mesh, Vec3 center, Vec3 normal, Vec3 right) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const Vec3 up = cross(normal, right);
  for (const Vec2 uv : {Vec2{0, 0}, Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}}) {
    mesh.vertices.push_back({.position = center + right * (uv.x - 0.5F) + up * (0.5F - uv.y),
                             .normal = normal,
                             .tangent = {right.x, right.y, right.z, 1},
                             .uv = {uv, uv}});
  }
  mesh.indices.insert(mesh.indices.end(),
                      {first, first + 1, first + 2, first, first + 2, first + 3});
}

/// A point of an outline, with x as the distance from the Y axis.
struct Ring {
  Vec2 position;
  Vec2 normal;
  float v = 0;
};

/// Sweeps an outline, given from the top down, around the Y axis.
void add_revolved(Mesh& mesh, std::uint32_t segments, const std::vector<Ring>& rings) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const Ring& ring : rings) {
    for (std::uint32_t segment = 0; segment <= segments; ++segment) {
      const Vec2 uv{static_cast<float>(segment) / static_cast<float>(segments), ring.v};
      const auto [sine, cosine] = turn(static_cast<double>(segment) / segments);
      mesh.vertices.push_back(
          {.position = {ring.position.x * sine, ring.position.y, ring.position.x * cosine},
           .normal = {ring.normal.x * sine, ring.normal.y, ring.normal.x * cosine},
           .tangent = {cosine, 0, -sine, 1},
           .uv = {uv, uv}});
    }
  }
  for (std::uint32_t ring = 0; ring + 1 < rings.size(); ++ring) {
    for (std::uint32_t segment = 0; segment < segments; ++segment) {
      const std::uint32_t upper = first + ring * (segments + 1) + segment;
      const std::uint32_t lower = upper + segments + 1;
      // Next to the axis, one of the two triangles would have no area.
      if (rings[ring + 1].position.x > 0) {
        mesh.indices.insert(mesh.indices.end(), {upper, lower, lower + 1});
      }
      if (rings[ring].position.x > 0) {
        mesh.indices.insert(mesh.indices.end(), {upper, lower + 1, upper + 1});
      }
    }
  }
}

/// The end of a cylinder: the top for a `side` of 1, the bottom for -1.
void add_disc(Mesh& mesh, std::uint32_t segments, float side) {
  const std::size_t first = mesh.vertices.size();
  const Ring center{{0, side * 0.5F}, {0, side}};
  const Ring rim{{radius, side * 0.5F}, {0, side}};
  add_revolved(mesh, segments, side > 0 ? std::vector{center, rim} : std::vector{rim, center});
  for (Vertex& vertex : std::span(mesh.vertices).subspan(first)) {
    vertex.uv.fill({0.5F + vertex.position.x, 0.5F + vertex.position.z * side});
    vertex.tangent = {1, 0, 0, 1};
  }
}

/// Two half spheres with a tube of height `waist` between them.
void add_rounded(Mesh& mesh, std::uint32_t segments, float waist) {
  const auto quarter_rings = static_cast<int>(segments / 4);
  const float arc = math::pi_f * radius;
  std::vector<Ring> rings;
  const auto add_ring = [&](int step, float tube_above) {
    const double fraction = step / (2.0 * quarter_rings);
    const Vec2 normal = turn(fraction / 2);
    rings.push_back({normal * radius + Vec2{0, waist / 2 - tube_above}, normal,
                     (static_cast<float>(fraction) * arc + tube_above) / (arc + waist)});
  };
  for (int step = 0; step <= quarter_rings; ++step) {
    add_ring(step, 0);
  }
  for (int step = quarter_rings + (waist > 0 ? 0 : 1); step <= 2 * quarter_rings; ++step) {
    add_ring(step, waist);
  }
  add_revolved(mesh, segments, rings);
}

void add_cube(Mesh& mesh, std::uint32_t /*segments*/) {
  for (const float side : {1.0F, -1.0F}) {
    add_square(mesh, {side / 2, 0, 0}, {side, 0, 0}, {0, 0, -side});
    add_square(mesh, {0, side / 2, 0}, {0, side, 0}, {1, 0, 0});
    add_square(mesh, {0, 0, side / 2}, {0, 0, side}, {side, 0, 0});
  }
}

void add_cylinder(Mesh& mesh, std::uint32_t segments) {
  add_revolved(mesh, segments, {{{radius, 0.5F}, {1, 0}, 0}, {{radius, -0.5F}, {1, 0}, 1}});
  add_disc(mesh, segments, 1);
  add_disc(mesh, segments, -1);
}

void add_cone(Mesh& mesh, std::uint32_t segments) {
  const Vec2 normal = Vec2{1, radius} * (1 / length(Vec2{1, radius}));
  // With the base ring alone, every face would reach the tip and show as a facet.
  std::vector<Ring> rings;
  for (const float v : {0.0F, 0.0625F, 0.25F, 0.5F, 1.0F}) {
    rings.push_back({{radius * v, 0.5F - v}, normal, v});
  }
  add_revolved(mesh, segments, rings);
  add_disc(mesh, segments, -1);
}

struct Shape {
  std::string_view name;
  void (*add)(Mesh&, std::uint32_t segments);
};

constexpr std::array<Shape, 6> shapes{{
    {"builtin:capsule", [](Mesh& mesh, std::uint32_t segments) { add_rounded(mesh, segments, 1); }},
    {"builtin:cone", add_cone},
    {"builtin:cube", add_cube},
    {"builtin:cylinder", add_cylinder},
    {"builtin:plane",
     [](Mesh& mesh, std::uint32_t) { add_square(mesh, {}, {0, 1, 0}, {1, 0, 0}); }},
    {"builtin:sphere", [](Mesh& mesh, std::uint32_t segments) { add_rounded(mesh, segments, 0); }},
}};

void add_lod(Mesh& mesh, const Shape& shape, std::uint32_t segments) {
  Mesh coarse;
  shape.add(coarse, segments);
  if (coarse.indices.size() == mesh.indices.size()) {
    return;
  }
  // Both list their vertices in the same order, so one pass pairs them.
  std::vector<std::uint32_t> twins;
  auto twin = mesh.vertices.begin();
  for (const Vertex& vertex : coarse.vertices) {
    twin = std::find_if(twin, mesh.vertices.end(), [&](const Vertex& other) {
      return other.position == vertex.position && other.uv == vertex.uv;
    });
    ORRERY_ASSERT(twin != mesh.vertices.end(), "see segment_counts");
    twins.push_back(static_cast<std::uint32_t>(twin - mesh.vertices.begin()));
  }
  std::ranges::for_each(coarse.indices, [&](std::uint32_t& index) { index = twins[index]; });
  const auto count = static_cast<std::uint32_t>(coarse.indices.size());
  // The middle of a face is furthest from the true surface: half a segment away in both directions.
  const float error = 2 * radius * (1 - turn(0.5 / segments).y);
  mesh.lods.push_back({error, std::move(coarse.indices), {count}});
}

}  // namespace

std::vector<std::string_view> builtin_mesh_names() {
  return {std::from_range, shapes | std::views::transform(&Shape::name)};
}

Result<ModelAsset> make_builtin_model(std::string_view name) {
  const auto* shape = std::ranges::find(shapes, name, &Shape::name);
  if (shape == shapes.end()) {
    return fail("unknown_mesh", "there is no mesh '{}'", name)
        .hint(suggest(name, builtin_mesh_names()));
  }
  ModelAsset model;
  model.nodes.push_back({.name = std::string(name.substr(builtin_prefix.size())), .mesh = 0});
  model.materials.push_back({.metallic = 0, .roughness = 0.6F});
  Mesh& mesh = model.meshes.emplace_back();
  shape->add(mesh, segment_counts.front());
  for (const std::uint32_t segments : std::span(segment_counts).subspan(1)) {
    add_lod(mesh, *shape, segments);
  }
  mesh.primitives.push_back({.index_count = static_cast<std::uint32_t>(mesh.indices.size())});
  for (const Vertex& vertex : mesh.vertices) {
    mesh.bounds.include(vertex.position);
  }
  return model;
}

}  // namespace orrery
