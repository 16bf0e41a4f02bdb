#include <orrery/base/core/hash.hpp>
#include <orrery/sim/physics/detail/geometry.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/terrain/height_map.hpp>

namespace orrery::physics {
namespace {

constexpr std::size_t max_grid_side = 4096;

void add_piece(Geometry& geometry, std::string_view name, const Mesh& mesh, const Affine& place) {
  Geometry::Piece piece{std::string(name)};
  for (const Vertex& vertex : mesh.vertices) {
    piece.points.push_back(place.point(vertex.position));
  }
  for (const Primitive& primitive : mesh.primitives) {
    if (primitive.topology == Topology::triangles) {
      piece.triangles.append_range(
          std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count));
    }
  }
  if (place.determinant() < 0) {
    std::ranges::reverse(piece.triangles);
  }
  if (!piece.triangles.empty()) {
    geometry.hash = hash_bytes(std::as_bytes(std::span(piece.points)), geometry.hash);
    geometry.hash = hash_bytes(std::as_bytes(std::span(piece.triangles)), geometry.hash);
    geometry.pieces.push_back(std::move(piece));
  }
}

Geometry of_model(const ModelAsset& model) {
  Geometry geometry;
  std::vector<Affine> places;
  for (const ModelNode& node : model.nodes) {
    const Affine local = Affine::from_parts(node.position, node.rotation, node.scale);
    places.push_back(node.parent >= 0 ? places[node.parent] * local : local);
    if (node.mesh >= 0) {
      add_piece(geometry, node.name, model.meshes[node.mesh], places.back());
    }
  }
  return geometry;
}

Result<Geometry> of_image(const TextureAsset& image) {
  ORRERY_TRY(check_grid(image.width, image.height));
  Geometry geometry = {.heights = image_heights(image), .columns = image.width};
  geometry.hash = hash_bytes(std::as_bytes(std::span(geometry.heights)), image.width);
  return geometry;
}

}  // namespace

Result<std::shared_ptr<const void>> source_asset(const Assets& assets, std::string_view source) {
  switch (source_kind(source)) {
    case SourceKind::texture:
      return assets.texture(source);
    case SourceKind::model:
      return assets.model(source);
    default:
      return assets.mesh(source).transform([](const MeshAsset& mesh) { return mesh.model; });
  }
}

Result<Geometry> read_geometry(const Assets& assets, std::string_view source) {
  if (source_kind(source) == SourceKind::texture) {
    ORRERY_TRY_ASSIGN(const auto image, assets.texture(source));
    return of_image(*image);
  }
  if (source_kind(source) == SourceKind::model) {
    ORRERY_TRY_ASSIGN(const auto model, assets.model(source));
    return of_model(*model);
  }
  ORRERY_TRY_ASSIGN(const MeshAsset mesh, assets.mesh(source));
  Geometry geometry;
  add_piece(geometry, is_shape(source) ? shape_reference : source, mesh.mesh(), Affine());
  return geometry;
}

Result<> check_hull(std::span<const Vec3> points) {
  if (points.size() < 4) {
    return fail("invalid_shape", "a hull has {} points", points.size())
        .hint("Give it four or more, or name a model as the Collider's source.");
  }
  // Three times, take the point furthest from what the ones before it span.
  const auto furthest = [&](const auto& measure) {
    return std::ranges::max(points, {}, [&](Vec3 point) { return measure(point - points[0]); }) -
           points[0];
  };
  const Vec3 line = furthest([](Vec3 v) { return dot(v, v); });
  const Vec3 along = normalize(line);
  const Vec3 across = furthest([&](Vec3 v) { return length(cross(along, v)); });
  const Vec3 normal = normalize(cross(along, normalize(across)));
  const auto height = [&](Vec3 v) { return math::abs(dot(normal, v)); };
  if (!(height(furthest(height)) >= std::max(2e-4F, length(line) * 1e-5F))) {
    return fail("invalid_shape", "a hull is flat: its points lie in one plane")
        .hint(R"(Give it a thickness of 0.2 mm or more, or use a thin "box" or a "mesh".)");
  }
  return {};
}

Result<> check_grid(std::size_t columns, std::size_t rows) {
  if (std::min(columns, rows) < 2 || std::max(columns, rows) > max_grid_side) {
    return fail("invalid_shape", "a height field has {} by {} heights", columns, rows)
        .hint(format_text("Give it 2 to {} each way, as heights or as an image for its source.",
                          max_grid_side));
  }
  return {};
}

}  // namespace orrery::physics
