#include <orrery/view/render/detail/lists.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// A blended primitive, as the camera sees it.
struct SortedLayer {
  float distance = 0;
  std::uint32_t entry = 0;
  Layer layer;
  Vec3 disc;  ///< Its centre and its radius, at a depth of 1.
};

/// Glass shows the scene as it was last copied. So it needs a new copy if it covers anything that
/// has been drawn since; but there are only `most` copies, and the nearest glass gets them.
void mark_backdrops(std::span<SortedLayer> all, std::size_t most) {
  constexpr std::size_t most_compared = 64;
  std::vector<std::size_t> starts;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto covers = [&, disc = all[index].disc](const SortedLayer& other) {
      return length(Vec2{disc.x - other.disc.x, disc.y - other.disc.y}) < disc.z + other.disc.z;
    };
    if (all[index].layer.primitive->surface->layers.has(Feature::glass) &&
        (starts.empty() || index - starts.back() > most_compared ||
         std::ranges::any_of(all.subspan(starts.back(), index - starts.back()), covers))) {
      starts.push_back(index);
    }
  }
  for (std::size_t index = 0; index < starts.size(); ++index) {
    all[starts[index]].layer.needs_backdrop = index == 0 || index + most > starts.size();
  }
}

}  // namespace

bool ListRequest::may_hold(const GpuBox& box) const {
  constexpr std::array flags{GpuBox::drawn, GpuBox::caster, GpuBox::moving, GpuBox::caster,
                             GpuBox::drawn};
  const std::uint32_t needs = flags[std::to_underlying(purpose)];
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
  std::vector<SortedLayer> all;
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
            const bool flat = view.orthographic != 0;
            const GpuBox& box = page.boxes[slot];
            const Vec3 disc{dot(offset, normalize(view.right)), dot(offset, normalize(view.up)),
                            std::min(length(box.half), batch.key.mesh->radius * box.scale)};
            all.push_back({flat ? dot(offset, view.forward) : length(offset),
                           entry,
                           {&batch, &primitive, choose_lod(*batch.key.mesh, box)},
                           flat ? disc : disc / std::max(dot(offset, view.forward), view.near)});
          });
    }
  }
  std::ranges::stable_sort(all, std::greater(), &SortedLayer::distance);
  if (frame.settings.effects.has(RenderEffect::glass)) {
    mark_backdrops(all, frame.settings.finest ? 4 : 2);
  }
  std::vector<Layer> layers;
  for (auto& [distance, entry, layer, disc] : all) {
    if (layers.empty() || layer.needs_backdrop || layers.back().batch != layer.batch ||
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
