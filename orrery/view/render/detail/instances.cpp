#include <orrery/base/core/hash.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/instances.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery::detail {

namespace {

/// Below this many instances, waking threads costs more than it saves.
constexpr std::uint32_t fewest_for_threads = 2048;
constexpr std::uint32_t longest_stretch = 32;

/// Differs if anything that the table is made from has been written.
std::uint64_t stamp_of(const Extract& extract) {
  std::uint64_t stamp = 0;
  for (const Snapshot* snapshot : {&extract.ticks.previous(), &extract.ticks.current()}) {
    stamp = hash_combine(stamp, 0);
    Query<const WorldTransform>(*snapshot).each_chunk([&](const Chunk& chunk) {
      for (const std::uint64_t part :
           {chunk.key(), chunk.entities_stamp(), chunk.stamp<WorldTransform>(),
            chunk.stamp<MeshRenderer>()}) {
        stamp = hash_combine(stamp, part);
      }
    });
  }
  return stamp;
}

std::array<Vec4, 3> pack(const Affine& map) {
  return {with_w(map.x, map.origin.x), with_w(map.y, map.origin.y), with_w(map.z, map.origin.z)};
}

std::int16_t pack(std::optional<float> factor) {
  return static_cast<std::int16_t>(factor ? std::clamp(*factor, 0.0F, 1.0F) * 32767 : -32767);
}

void fill(GpuInstance& instance, const Affine& start, const Affine& end, const MeshRenderer& look,
          bool placeholder) {
  instance.previous = pack(start);
  instance.current = pack(end);
  instance.color = placeholder ? Color{1, 0, 1, 1} : look.color;
  instance.emissive = placeholder ? Vec3{0.3F, 0, 0.3F} : look.emissive;
  instance.metallic = pack(look.metallic);
  instance.roughness = pack(look.roughness);
}

/// As the axes are mixed, a point strays from its final place by no more than the axes' tips move.
/// The shader's lengthening of them adds at most half as much again.
Box swept_box(const Bounds& mesh, const Affine& start, const Affine& end) {
  const Vec3 half = mesh.half_extents();
  const Vec3 reach = max(abs(mesh.low), abs(mesh.high));
  const Vec3 turn = abs(end.x - start.x) * reach.x + abs(end.y - start.y) * reach.y +
                    abs(end.z - start.z) * reach.z;
  const float stretch = (turn.x + turn.y + turn.z) / 2;
  const Vec3 back = (start.origin - end.origin) * 0.5F;
  return {end.point(mesh.center()) + back, abs(end.x) * half.x + abs(end.y) * half.y +
                                               abs(end.z) * half.z + abs(back) + turn +
                                               Vec3{stretch, stretch, stretch}};
}

bool can_extend(const Stretch& stretch, const BatchKey& key, bool casts_shadow,
                std::uint32_t index) {
  return stretch.key == key && stretch.casts_shadow == casts_shadow &&
         stretch.first + stretch.count == index && stretch.count < longest_stretch;
}

Result<std::vector<const GpuMesh*>> find_meshes(std::span<const MeshRenderer> looks,
                                                const Assets& assets, MeshCache& cache) {
  std::vector<const GpuMesh*> meshes(looks.size());
  // Neighbours mostly share their mesh.
  const MeshRenderer* last = nullptr;
  const GpuMesh* mesh = nullptr;
  for (std::size_t row = 0; row < looks.size(); ++row) {
    if (!looks[row].visible) {
      continue;
    }
    if (last == nullptr || last->mesh != looks[row].mesh || last->material != looks[row].material) {
      last = &looks[row];
      ORRERY_TRY_ASSIGN(mesh,
                        cache.find(assets, last->mesh.path.view(), last->material.path.view()));
    }
    meshes[row] = mesh->primitives.empty() ? nullptr : mesh;
  }
  return meshes;
}

}  // namespace

Result<rhi::Buffer> Instances::update(rhi::Device& device, const Extract& extract,
                                      const Assets& assets, MeshCache& meshes) {
  if (!meshes.use(assets)) {
    buffer_ = {};
    page_meshes_.clear();
  }
  const std::uint64_t stamp = stamp_of(extract);
  if (!buffer_ || stamp != stamp_) {
    buffer_ = {};
    stamp_ = stamp;
    ORRERY_TRY(gather(extract, assets, meshes));
    ORRERY_TRY_ASSIGN(buffer_, stream_.upload(device, table()));
  }
  return buffer_;
}

/// One chunk of the current snapshot.
struct Instances::Page {
  std::uint32_t first = 0;  ///< In the table.
  std::span<const Entity> entities;
  std::span<const WorldTransform> transforms;
  std::span<const MeshRenderer> looks;
  std::uint64_t looks_stamp = 0;
  std::span<const GpuMesh* const> meshes;
  std::vector<Stretch> stretches;
};

Result<> Instances::gather(const Extract& extract, const Assets& assets, MeshCache& meshes) {
  std::vector<Page> pages;
  std::uint32_t rows = 0;
  Query<const WorldTransform, const MeshRenderer>(extract.ticks.current())
      .each_chunk([&](const Chunk& chunk) {
        pages.push_back({rows, chunk.entities(), chunk.read<WorldTransform>(),
                         chunk.read<MeshRenderer>(),
                         hash_combine(hash_combine(chunk.key(), chunk.entities_stamp()),
                                      chunk.stamp<MeshRenderer>())});
        rows += chunk.size();
      });
  table_.resize(rows);
  boxes_.resize(rows);
  auto known = std::exchange(page_meshes_, {});
  for (Page& page : pages) {
    if (!page_meshes_.insert(known.extract(page.looks_stamp)).inserted) {
      ORRERY_TRY_ASSIGN(page_meshes_[page.looks_stamp], find_meshes(page.looks, assets, meshes));
    }
    page.meshes = page_meshes_[page.looks_stamp];
  }

  const auto place_pages = [&](std::size_t begin, std::size_t end) {
    for (Page& page : std::span(pages).subspan(begin, end - begin)) {
      place(page, extract, meshes);
    }
  };
  auto* const scheduler = extract.ticks.current().services().find<Scheduler>();
  if (scheduler != nullptr && rows >= fewest_for_threads) {
    scheduler->parallel_for("place instances", pages.size(), 1, place_pages);
  } else {
    place_pages(0, pages.size());
  }

  batches_.clear();
  std::map<BatchKey, std::size_t> numbers;
  for (const Page& page : pages) {
    for (const Stretch& stretch : page.stretches) {
      const auto [number, added] = numbers.try_emplace(stretch.key, batches_.size());
      Batch& batch = added ? batches_.emplace_back(stretch.key) : batches_[number->second];
      batch.stretches.push_back(stretch);
      batch.bounds.include(stretch.bounds);
    }
  }
  return {};
}

void Instances::place(Page& page, const Extract& extract, const MeshCache& meshes) {
  for (std::uint32_t row = 0; row < page.entities.size(); ++row) {
    const std::uint32_t index = page.first + row;
    const GpuMesh* mesh = page.meshes[row];
    if (mesh == nullptr) {
      continue;
    }
    const MeshRenderer& look = page.looks[row];
    const Affine& end = page.transforms[row].matrix;
    const Affine& start = extract.blend_start(page.entities[row], page.transforms[row]);
    const Box box = swept_box(mesh->bounds, start, end);
    if (!is_finite(box.center + box.half_extents)) {
      continue;
    }
    fill(table_[index], start, end, look, meshes.is_placeholder(mesh));
    const BatchKey key{mesh, end.determinant() < 0, table_[index].color.a < 1};
    boxes_[index] = box;

    if (page.stretches.empty() ||
        !can_extend(page.stretches.back(), key, look.casts_shadow, index)) {
      page.stretches.push_back({key, look.casts_shadow, index});
    }
    Stretch& stretch = page.stretches.back();
    ++stretch.count;
    stretch.bounds.include(Bounds{box.center - box.half_extents, box.center + box.half_extents});
  }
}

Bounds Instances::bounds() const {
  Bounds all;
  for (const Batch& batch : batches_) {
    all.include(batch.bounds);
  }
  return all;
}

}  // namespace orrery::detail
