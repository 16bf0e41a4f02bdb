#include <orrery/view/render/detail/draw_lists.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {

struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// Appends the instances of a batch that touch a frustum to `order`.
Run append_visible(std::vector<std::uint32_t>& order, const Batch& batch,
                   std::span<const Box> boxes, const Frustum& frustum, bool casters_only) {
  const std::size_t first = order.size();
  for (const Stretch& stretch : batch.stretches) {
    const Box whole{stretch.bounds.center(), stretch.bounds.half_extents()};
    if ((casters_only && !stretch.casts_shadow) || !frustum.touches(whole)) {
      continue;
    }
    const bool all_inside = frustum.holds(whole);
    // Writing each, and moving on past those that pass, leaves no branch to mispredict.
    order.resize(order.size() + stretch.count);
    auto next = order.end() - stretch.count;
    for (std::uint32_t index = stretch.first; index < stretch.first + stretch.count; ++index) {
      *next = index;
      next += all_inside || frustum.touches(boxes[index]) ? 1 : 0;
    }
    order.erase(next, order.end());
  }
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(order.size() - first)};
}

void list_casters(DrawLists& lists, std::size_t cascade, const Instances& instances,
                  const Frustum& frustum) {
  for (const Batch& batch : instances.batches()) {
    if (batch.key.translucent) {
      continue;
    }
    const Run run = append_visible(lists.order, batch, instances.boxes(), frustum, true);
    for (const GpuPrimitive& primitive : batch.key.mesh->primitives) {
      const PipelineKey& own = primitive.pipeline;
      if (run.count > 0 && !own.blended && own.topology == rhi::Topology::triangles) {
        const PipelineKey key{.program = Program::shadow,
                              .textured = own.textured && own.masked,
                              .masked = own.masked};
        lists.casters[cascade].push_back({batch.key.mesh, &primitive, key, run.first, run.count});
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

/// What reaches furthest from the eye, such as the ground, tends to be hidden by the rest. Drawing
/// it last saves shading it there.
std::vector<const Batch*> backdrops_last(std::span<const Batch> batches, Vec3 eye) {
  std::vector<const Batch*> order;
  for (const Batch& batch : batches) {
    order.push_back(&batch);
  }
  std::ranges::stable_sort(order, {}, [&](const Batch* batch) {
    const Vec3 reach = abs(batch->bounds.center() - eye) + batch->bounds.half_extents();
    return dot(reach, reach);
  });
  return order;
}

void list_visible(DrawLists& lists, const Instances& instances, const Frustum& frustum, Vec3 eye,
                  bool shadowed) {
  std::vector<Layer> layers;
  for (const Batch* next : backdrops_last(instances.batches(), eye)) {
    const Batch& batch = *next;
    const Run run = append_visible(lists.order, batch, instances.boxes(), frustum, false);
    if (run.count == 0) {
      continue;
    }
    lists.stats.visible_instances += run.count;
    for (const GpuPrimitive& primitive : batch.key.mesh->primitives) {
      PipelineKey key = primitive.pipeline;
      key.blended |= batch.key.translucent;
      key.mirrored = batch.key.mirrored;
      key.shadowed = shadowed && !key.unlit;
      if (key.topology == rhi::Topology::triangles) {
        lists.stats.triangles += std::uint64_t{primitive.index_count / 3} * run.count;
      }
      if (!key.blended) {
        lists.opaque.push_back({batch.key.mesh, &primitive, key, run.first, run.count});
        continue;
      }
      for (const std::uint32_t index : std::span(lists.order).subspan(run.first, run.count)) {
        layers.push_back({distance_to(instances.table()[index], primitive.center, eye),
                          index,
                          {batch.key.mesh, &primitive, key}});
      }
    }
  }
  list_layers(lists, layers);
}

}  // namespace

DrawLists list_draws(const Instances& instances, const GpuView& camera,
                     const std::optional<Cascades>& cascades, bool cull) {
  DrawLists lists;
  for (const Batch& batch : instances.batches()) {
    for (const Stretch& stretch : batch.stretches) {
      lists.stats.instances += stretch.count;
    }
  }
  lists.order.reserve(instances.table().size() * 3);
  for (std::size_t index = 0; cascades && index < cascade_count; ++index) {
    list_casters(lists, index, instances, cull ? cascades->casters[index] : Frustum());
  }
  list_visible(lists, instances, cull ? Frustum(camera, false) : Frustum(), camera.eye,
               cascades.has_value());
  return lists;
}

}  // namespace orrery::detail
