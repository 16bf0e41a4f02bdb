#include <orrery/view/render/detail/texture_needs.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

/// A batch with more gets full detail, since looking for its nearest would cost more than that.
constexpr std::uint32_t most_instances_measured = 20'000;
/// For the picture's corners, where perspective stretches things, and for uneven coordinates.
constexpr float detail_margin = 2;

/// For each primitive: the metres that one unit of its texture coordinates spans. That is where
/// they are most stretched, leaving out a twentieth of its area.
std::vector<float> measure_texture_spans(const Mesh& mesh) {
  std::vector<float> spans;
  for (const Primitive& primitive : mesh.primitives) {
    std::vector<std::pair<float, float>> triangles;  // Their spans and areas.
    float total = 0;
    const auto indices =
        std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count);
    for (std::size_t at = 0; primitive.topology == Topology::triangles && at < indices.size();
         at += 3) {
      const Vertex& a = mesh.vertices[indices[at]];
      const Vertex& b = mesh.vertices[indices[at + 1]];
      const Vertex& c = mesh.vertices[indices[at + 2]];
      const Vec2 u = b.uv[0] - a.uv[0];
      const Vec2 v = c.uv[0] - a.uv[0];
      const float area = length(cross(b.position - a.position, c.position - a.position));
      const float span = std::sqrt(area / math::abs(u.x * v.y - u.y * v.x));
      // A triangle that shows one texel, as of a palette, needs the level that has it.
      if (area > 0 && math::is_finite(area)) {
        triangles.emplace_back(math::is_finite(span) ? span : full_detail, area);
        total += area;
      }
    }
    std::ranges::sort(triangles, std::greater());
    spans.push_back(full_detail);
    float passed = 0;
    for (std::size_t at = 0; at < triangles.size() && passed <= total / 20; ++at) {
      spans.back() = triangles[at].first;
      passed += triangles[at].second;
    }
  }
  return spans;
}

/// The most pixels that a metre of the batch's mesh spans, before any instance's scale.
float pixels_a_metre(const Batch& batch, const Shot& shot, rhi::Size picture) {
  const Camera& camera = shot.viewpoint.camera;
  const bool flat = camera.projection == Projection::orthographic;
  const auto height = static_cast<float>(shot.texture ? shot.texture->height : picture.height);
  float most = 0;  // Squared.
  for (const auto& [page, number] : batch.pieces) {
    const Run& run = page->runs[number];
    for (const GpuBox& box : std::span(page->boxes).subspan(run.first, run.count)) {
      const Vec3 gap = max(abs(box.center - shot.viewpoint.position) - box.half, {});
      most = std::max(most, box.scale * box.scale / (flat ? 1 : std::max(dot(gap, gap), 1e-6F)));
    }
  }
  return std::sqrt(most) * height / (flat ? camera.height : 2 * std::tan(camera.fov / 2));
}

}  // namespace

void want_materials(MaterialCache& materials, const Assets& assets, const Instances& instances,
                    std::span<const Shot> shots, rhi::Size picture) {
  for (const Batch& batch : instances.batches()) {
    const std::vector<GpuPrimitive>& primitives = batch.key.mesh->primitives;
    const bool streams = batch.count <= most_instances_measured && !batch.pieces.empty() &&
                         std::ranges::any_of(primitives, [](const GpuPrimitive& primitive) {
                           return primitive.surface->streams_levels();
                         });
    std::vector<float>& spans = batch.key.mesh->texture_spans;
    if (streams && spans.empty()) {
      spans = measure_texture_spans(batch.key.mesh->source.mesh());
    }
    float scale = 0;
    for (const Shot& shot : streams ? shots : std::span<const Shot>()) {
      scale = std::max(scale, detail_margin * pixels_a_metre(batch, shot, picture));
    }
    for (std::size_t number = 0; number < primitives.size(); ++number) {
      const GpuSurface& surface = *primitives[number].surface;
      const bool known = streams && surface.streams_levels() && number < spans.size();
      materials.want(assets, surface,
                     known ? std::min(full_detail, scale * spans[number]) : full_detail);
    }
  }
}

}  // namespace orrery::detail
