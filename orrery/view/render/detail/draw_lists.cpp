#include <orrery/view/render/detail/draw_lists.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {

struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// Appends the members of a batch that touch a frustum to `order`.
Run append_visible(std::vector<std::uint32_t>& order, std::span<const Member> members,
                   const Frustum& frustum, bool casters_only) {
  const std::size_t first = order.size();
  for (const Member& member : members) {
    if ((member.casts_shadow || !casters_only) && frustum.touches(member.box)) {
      order.push_back(member.instance);
    }
  }
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(order.size() - first)};
}

void list_casters(DrawLists& lists, std::size_t cascade, const Instances& instances,
                  const Frustum& frustum) {
  for (const Batch& batch : instances.batches()) {
    if (batch.translucent) {
      continue;
    }
    const Run run = append_visible(lists.order, batch.members, frustum, true);
    for (const GpuPrimitive& primitive : batch.mesh->primitives) {
      const PipelineKey& own = primitive.pipeline;
      if (run.count > 0 && !own.blended && own.topology == rhi::Topology::triangles) {
        const PipelineKey key{.program = Program::shadow,
                              .textured = own.textured && own.masked,
                              .masked = own.masked};
        lists.casters[cascade].push_back({batch.mesh, &primitive, key, run.first, run.count});
      }
    }
  }
}

/// One instance of a blended primitive.
struct Layer {
  float distance = 0;
  std::uint32_t instance = 0;
  MeshDraw draw;
};

float distance_to(const GpuInstance& instance, Vec3 point, Vec3 eye) {
  const auto [x, y, z] = instance.current;
  const Affine map{{x.x, x.y, x.z}, {y.x, y.y, y.z}, {z.x, z.y, z.z}, {x.w, y.w, z.w}};
  return length(map.point(point) - eye);
}

/// Layers that end up next to each other still share a draw where they can.
void list_layers(DrawLists& lists, std::vector<Layer>& layers) {
  std::ranges::stable_sort(layers, std::greater(), &Layer::distance);
  for (Layer& layer : layers) {
    if (lists.blended.empty() || lists.blended.back().primitive != layer.draw.primitive ||
        lists.blended.back().pipeline != layer.draw.pipeline) {
      layer.draw.first = static_cast<std::uint32_t>(lists.order.size());
      lists.blended.push_back(layer.draw);
    }
    ++lists.blended.back().count;
    lists.order.push_back(layer.instance);
  }
}

void list_visible(DrawLists& lists, const Instances& instances, const Frustum& frustum, Vec3 eye,
                  bool shadowed) {
  std::vector<Layer> layers;
  for (const Batch& batch : instances.batches()) {
    const Run run = append_visible(lists.order, batch.members, frustum, false);
    if (run.count == 0) {
      continue;
    }
    lists.stats.visible_instances += run.count;
    for (const GpuPrimitive& primitive : batch.mesh->primitives) {
      PipelineKey key = primitive.pipeline;
      key.blended |= batch.translucent;
      key.mirrored = batch.mirrored;
      key.shadowed = shadowed && !key.unlit;
      if (key.topology == rhi::Topology::triangles) {
        lists.stats.triangles += std::uint64_t{primitive.index_count / 3} * run.count;
      }
      if (!key.blended) {
        lists.opaque.push_back({batch.mesh, &primitive, key, run.first, run.count});
        continue;
      }
      for (const std::uint32_t index : std::span(lists.order).subspan(run.first, run.count)) {
        layers.push_back({distance_to(instances.table()[index], primitive.center, eye),
                          index,
                          {batch.mesh, &primitive, key}});
      }
    }
  }
  list_layers(lists, layers);
}

}  // namespace

DrawLists list_draws(const Instances& instances, const GpuView& camera,
                     const std::optional<Cascades>& cascades, bool cull) {
  DrawLists lists;
  lists.stats.instances = static_cast<std::uint32_t>(instances.table().size());
  lists.order.reserve(instances.table().size() * 2);
  for (std::size_t index = 0; cascades && index < cascade_count; ++index) {
    list_casters(lists, index, instances, cull ? Frustum(cascades->views[index], true) : Frustum());
  }
  list_visible(lists, instances, cull ? Frustum(camera, false) : Frustum(), camera.eye,
               cascades.has_value());
  return lists;
}

}  // namespace orrery::detail
