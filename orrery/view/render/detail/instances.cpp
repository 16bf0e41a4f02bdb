#include <orrery/base/core/hash.hpp>
#include <orrery/view/render/detail/instances.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery::detail {

namespace {

/// Differs if anything that the table is made from has been written.
std::uint64_t stamp_of(const Extract& extract) {
  std::uint64_t stamp = 0;
  for (const Snapshot* snapshot : {&extract.previous, &extract.current}) {
    stamp = hash_combine(stamp, 0);
    if (*snapshot) {
      Query<const WorldTransform>(*snapshot).each_chunk([&](const Chunk& chunk) {
        for (const std::uint64_t part :
             {chunk.key(), chunk.entities_stamp(), chunk.stamp<WorldTransform>(),
              chunk.stamp<MeshRenderer>()}) {
          stamp = hash_combine(stamp, part);
        }
      });
    }
  }
  return stamp;
}

std::array<Vec4, 3> pack(const Affine& map) {
  return {with_w(map.x, map.origin.x), with_w(map.y, map.origin.y), with_w(map.z, map.origin.z)};
}

std::int16_t pack(std::optional<float> factor) {
  return static_cast<std::int16_t>(factor ? std::clamp(*factor, 0.0F, 1.0F) * 32767 : -32767);
}

GpuInstance make_instance(const Affine& start, const Affine& end, const MeshRenderer& look,
                          bool placeholder) {
  GpuInstance instance{pack(start),   pack(end),           look.color,
                       look.emissive, pack(look.metallic), pack(look.roughness)};
  if (placeholder) {
    instance.color = {1, 0, 1, 1};
    instance.emissive = {0.3F, 0, 0.3F};
  }
  return instance;
}

/// Mixing two transforms keeps each point between its two places. The shader then lengthens each
/// axis, by at most half the distance that its tip moves.
Box swept_box(const Bounds& mesh, const Affine& start, const Affine& end) {
  Bounds both = start * mesh;
  both.include(end * mesh);
  const Vec3 reach = max(abs(mesh.low), abs(mesh.high));
  const Vec3 moves = abs(end.x - start.x) * reach.x + abs(end.y - start.y) * reach.y +
                     abs(end.z - start.z) * reach.z;
  const float margin = (moves.x + moves.y + moves.z) / 2;
  return {both.center(), both.half_extents() + Vec3{margin, margin, margin}};
}

}  // namespace

Result<rhi::Buffer> Instances::update(rhi::Device& device, const Extract& extract,
                                      const Assets& assets, MeshCache& meshes) {
  const bool same_assets = meshes.use(assets);
  const std::uint64_t stamp = stamp_of(extract);
  if (!buffer_ || !same_assets || stamp != stamp_) {
    buffer_ = {};
    stamp_ = stamp;
    ORRERY_TRY(gather(extract, assets, meshes));
    ORRERY_TRY_ASSIGN(buffer_, stream_.upload(device, table()));
  }
  return buffer_;
}

Result<> Instances::gather(const Extract& extract, const Assets& assets, MeshCache& meshes) {
  table_.clear();
  batches_.clear();
  std::map<std::tuple<const GpuMesh*, bool, bool>, std::size_t> batch_numbers;
  // Neighbours mostly share their mesh.
  const AssetRef* last_reference = nullptr;
  Result<const GpuMesh*> mesh;

  Query<const WorldTransform, const MeshRenderer> query(extract.current);
  query.each([&](Entity entity, const WorldTransform& now, const MeshRenderer& look) {
    if (!look.visible || !mesh) {
      return;
    }
    if (last_reference == nullptr || *last_reference != look.mesh) {
      mesh = meshes.find(assets, look.mesh.path.view());
      last_reference = &look.mesh;
    }
    if (!mesh || (*mesh)->primitives.empty()) {
      return;
    }
    const Affine& start = extract.blend_start(entity, now);
    const Box box = swept_box((*mesh)->bounds, start, now.matrix);
    if (!is_finite(box.center + box.half_extents)) {
      return;
    }
    const GpuInstance& instance =
        table_.emplace_back(make_instance(start, now.matrix, look, meshes.is_placeholder(*mesh)));
    const bool mirrored = now.matrix.determinant() < 0;
    const bool translucent = instance.color.a < 1;
    const auto [number, added] =
        batch_numbers.try_emplace({*mesh, mirrored, translucent}, batches_.size());
    if (added) {
      batches_.push_back({*mesh, mirrored, translucent});
    }
    batches_[number->second].members.push_back(
        {box, static_cast<std::uint32_t>(table_.size() - 1), look.casts_shadow});
  });
  ORRERY_TRY(mesh);
  return {};
}

Bounds Instances::bounds() const {
  Bounds all;
  for (const Batch& batch : batches_) {
    for (const auto& [box, instance, casts_shadow] : batch.members) {
      all.include(Bounds{box.center - box.half_extents, box.center + box.half_extents});
    }
  }
  return all;
}

}  // namespace orrery::detail
