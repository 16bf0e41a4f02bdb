#include <orrery/view/render/detail/lists.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::uint32_t moving_bit = 1U << 31;  // As in instance.wgsl.

/// Calls `visit(page, slot in it, entry for a draw)` for each instance of a batch that passes.
template <class Visit>
void each_passing(const Batch& batch, const ListRequest& request, Visit visit) {
  for (const auto& [page, index] : batch.pieces) {
    const Run& run = page->runs[index];
    if (!request.may_hold(run.extent.box())) {
      continue;
    }
    for (std::uint32_t slot = run.first; slot < run.first + run.count;) {
      const std::uint32_t group = slot / group_slots;
      const std::uint32_t end = std::min(run.first + run.count, (group + 1) * group_slots);
      for (slot = request.may_hold(page->groups[group]) ? slot : end; slot < end; ++slot) {
        if (const GpuBox& box = page->boxes[slot]; request.may_hold(box)) {
          visit(*page, slot,
                (page->first + slot) | ((box.flags & GpuBox::moving) != 0 ? moving_bit : 0));
        }
      }
    }
  }
}

}  // namespace

bool ListRequest::may_hold(const GpuBox& box) const {
  const std::uint32_t needs = purpose == Purpose::visible  ? GpuBox::drawn
                              : purpose == Purpose::moving ? GpuBox::moving
                                                           : GpuBox::caster;
  return (box.flags & needs) != 0 && frustum.touches({box.center, box.half});
}

float Lister::spread_to(const GpuBox& box) const {
  return view.orthographic != 0 ? 1 : length(max(abs(box.center - view.eye) - box.half, {}));
}

bool Lister::may_find_occluders(const Frustum& frustum) const {
  const ListRequest request{Purpose::occluders, frustum};
  return std::ranges::any_of(instances.batches(), [&](const Batch& batch) {
    const GpuBox box = batch.extent.box();
    return request.may_hold(box) && length(batch.extent.largest_caster) >
                                        occluder_size * view.height * pixel_size() * spread_to(box);
  });
}

std::uint32_t Lister::choose_lod(const GpuMesh& mesh, const GpuBox& box) const {
  if (mesh.level_count == 1) {
    return 0;
  }
  const float allowed = frame.settings.lod_pixels * pixel_size() * spread_to(box);
  return static_cast<std::uint32_t>(std::ranges::count_if(
      mesh.lod_errors, [&](float error) { return error >= 0 && error * box.scale < allowed; }));
}

void Lister::fill(const std::string& name, std::span<DrawList* const> lists,
                  const Pyramid& pyramid) {
  if (frame.settings.gpu_culling && instances.count() > 0) {
    list_on_gpu(name, lists, pyramid);
  } else {
    std::ranges::for_each(lists, [&](DrawList* list) { list_on_cpu(*list); });
  }
}

void Lister::list_on_cpu(DrawList& list) {
  const ListRequest& request = list.request;
  std::array<std::vector<std::uint32_t>, max_levels> found;
  for (const Batch& batch : instances.batches()) {
    const GpuMesh& mesh = *batch.key.mesh;
    each_passing(batch, request, [&](const Page& page, std::uint32_t slot, std::uint32_t entry) {
      found[choose_lod(mesh, page.boxes[slot])].push_back(entry);
    });
    auto& runs = list.runs.emplace_back();
    for (std::uint32_t level = 0; level < mesh.level_count; ++level) {
      runs[level] = {static_cast<std::uint32_t>(frame.order.size()),
                     static_cast<std::uint32_t>(found[level].size())};
      frame.order.append_range(found[level]);
      found[level].clear();
      if (request.purpose == Purpose::visible) {
        counts.instances += runs[level].count;
        for (const GpuPrimitive& primitive : mesh.primitives) {
          counts.triangles += std::uint64_t{primitive.triangles(level)} * runs[level].count;
        }
      }
    }
  }
}

std::vector<Layer> Lister::list_blended(const Frustum& frustum) {
  struct Sorted {
    float distance = 0;
    std::uint32_t entry = 0;
    Layer layer;
  };
  std::vector<Sorted> all;
  for (const Batch& batch : instances.batches()) {
    for (const GpuPrimitive& primitive : batch.key.mesh->primitives) {
      if (!batch.key.translucent && !primitive.surface->features.has(Feature::blended)) {
        continue;
      }
      each_passing(
          batch, {Purpose::visible, frustum},
          [&](const Page& page, std::uint32_t slot, std::uint32_t entry) {
            const Affine& map = page.source.transforms[page.rows[slot]].matrix;
            const Vec3 offset = map.point(primitive.center) - view.eye;
            all.push_back({view.orthographic != 0 ? dot(offset, view.forward) : length(offset),
                           entry,
                           {&batch, &primitive, choose_lod(*batch.key.mesh, page.boxes[slot])}});
          });
    }
  }
  std::ranges::stable_sort(all, std::greater(), &Sorted::distance);
  std::vector<Layer> layers;
  for (auto& [distance, entry, layer] : all) {
    if (layers.empty() || layers.back().batch != layer.batch ||
        layers.back().primitive != layer.primitive || layers.back().level != layer.level) {
      layer.instances.first = static_cast<std::uint32_t>(frame.order.size());
      layers.push_back(layer);
    }
    ++layers.back().instances.count;
    frame.order.push_back(entry);
  }
  return layers;
}

}  // namespace orrery::detail
