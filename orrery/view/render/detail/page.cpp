#include <orrery/view/render/detail/frame.hpp>
#include <orrery/view/render/detail/page.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

std::array<Vec4, 3> pack(const Affine& map) {
  return {with_w(map.x, map.origin.x), with_w(map.y, map.origin.y), with_w(map.z, map.origin.z)};
}

std::uint16_t pack(std::optional<float> factor) {
  return factor ? static_cast<std::uint16_t>(std::clamp(*factor, 0.0F, 1.0F) * 0xfffe) : 0xffff;
}

GpuInstance instance_of(const Affine& start, const Affine& end, const MeshRenderer& look,
                        bool placeholder) {
  return {.current = pack(end),
          .color = placeholder ? Color{1, 0, 1, 1} : look.color,
          .emissive = placeholder ? Vec3{0.3F, 0, 0.3F} : look.emissive,
          .metallic = pack(look.metallic),
          .roughness = pack(look.roughness),
          .previous = pack(start)};
}

GpuBox box_of(const Bounds& mesh, const Affine& start, const Affine& end, bool casts_shadow) {
  const Vec3 half = mesh.half_extents();
  GpuBox box{end.point(mesh.center()),
             math::sqrt(std::max({dot(end.x, end.x), dot(end.y, end.y), dot(end.z, end.z)})),
             abs(end.x) * half.x + abs(end.y) * half.y + abs(end.z) * half.z,
             GpuBox::drawn | (casts_shadow ? GpuBox::caster : 0)};
  if (start != end) {
    // As the axes are mixed, a point strays from its final place by no more than the axes' tips
    // move. The shader's lengthening of them adds at most half as much again.
    const Vec3 reach = max(abs(mesh.low), abs(mesh.high));
    const Vec3 turn = abs(end.x - start.x) * reach.x + abs(end.y - start.y) * reach.y +
                      abs(end.z - start.z) * reach.z;
    const float stretch = (turn.x + turn.y + turn.z) / 2;
    const Vec3 back = (start.origin - end.origin) * 0.5F;
    box.center += back;
    box.half += abs(back) + turn + Vec3{stretch, stretch, stretch};
    box.flags |= GpuBox::moving;
  }
  return is_finite(box.center + box.half) ? box : GpuBox();
}

}  // namespace

Result<> Page::find_meshes(const Assets& assets, MeshCache& cache, const Skins& skins,
                           const Cuts& cuts) {
  looks_changed_ = true;
  cut_sets.resize(cuts.sets().empty() ? 0 : source.entities.size());
  std::ranges::transform(source.entities.first(cut_sets.size()), cut_sets.begin(),
                         [&](Entity entity) { return cuts.set_of(entity); });
  poses.assign(source.deformed ? source.looks.size() : 0, nullptr);
  meshes.assign(source.looks.size(), nullptr);
  // Neighbours mostly share their mesh.
  const MeshRenderer* last = nullptr;
  const GpuMesh* mesh = nullptr;
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    const MeshRenderer& look = source.looks[row];
    if (!look.visible) {
      continue;
    }
    if (last == nullptr || last->mesh != look.mesh || last->material != look.material) {
      last = &look;
      ORRERY_TRY_ASSIGN(mesh, cache.find(assets, look.mesh.path.view(), look.material.path.view()));
    }
    meshes[row] = mesh->primitives.empty() ? nullptr : mesh;
    if (source.deformed && !mesh->is_placeholder) {
      poses[row] = skins.find(source.entities[row]);
    }
  }
  return {};
}

BatchKey Page::key_of(std::uint32_t row) const {
  return {meshes[row], source.transforms[row].matrix.determinant() < 0,
          source.looks[row].color.a < 1 && !meshes[row]->is_placeholder,
          !poses.empty() && poses[row] != nullptr,
          cut_sets.empty() ? std::uint8_t{0} : cut_sets[row]};
}

bool Page::is_sorted() const {
  return std::ranges::all_of(runs, [&](const Run& run) {
    return std::ranges::all_of(std::span(rows).subspan(run.first, run.count),
                               [&](std::uint16_t row) { return key_of(row) == run.key; });
  });
}

/// Runs are in the order of their first rows, so that no address decides what is drawn first.
void Page::sort_rows() {
  runs.clear();
  std::map<BatchKey, std::uint16_t> numbers;
  std::vector<std::uint16_t> run_of(meshes.size());
  std::uint16_t last = 0;
  for (std::uint32_t row = 0; row < meshes.size(); ++row) {
    if (meshes[row] == nullptr) {
      continue;
    }
    if (const BatchKey key = key_of(row); runs.empty() || runs[last].key != key) {
      last = numbers.try_emplace(key, static_cast<std::uint16_t>(runs.size())).first->second;
      runs.resize(numbers.size(), {key});
    }
    run_of[row] = last;
    ++runs[last].count;
  }
  std::uint32_t total = 0;
  for (Run& run : runs) {
    run.first = total;
    total += std::exchange(run.count, 0);
  }
  rows.resize(total);
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    if (meshes[row] != nullptr) {
      Run& run = runs[run_of[row]];
      rows[run.first + run.count++] = static_cast<std::uint16_t>(row);
    }
  }
}

bool Page::place(const Extract& extract, std::span<GpuInstance> instances) {
  bool rearranged = false;
  if (std::exchange(looks_changed_, false) || !is_sorted()) {
    const std::vector<Run> before = runs;
    sort_rows();
    rearranged = !std::ranges::equal(before, runs, [](const Run& a, const Run& b) {
      return a.key == b.key && a.count == b.count;
    });
  }
  boxes.resize(rows.size());
  std::vector<Extent> extents(divide_up(static_cast<std::uint32_t>(rows.size()), group_slots));
  for (Run& run : runs) {
    run.extent = {};
    for (std::uint32_t slot = run.first; slot < run.first + run.count; ++slot) {
      const std::uint16_t row = rows[slot];
      const WorldTransform& now = source.transforms[row];
      const Affine& start = source.earlier.empty() ? extract.blend_start(source.entities[row], now)
                                                   : blend_start(source.earlier[row], now);
      const MeshRenderer& look = source.looks[row];
      instances[slot] = instance_of(start, now.matrix, look, run.key.mesh->is_placeholder);
      GpuBox& box = boxes[slot] =
          box_of(run.key.skinned ? poses[row]->bounds : run.key.mesh->bounds, start, now.matrix,
                 look.casts_shadow);
      if (box.flags != 0) {
        box.flags |= run.key.skinned && poses[row]->moving ? GpuBox::moving : 0;
        const Extent extent{{box.center - box.half, box.center + box.half},
                            box.flags,
                            look.casts_shadow ? box.half : Vec3()};
        run.extent.include(extent);
        extents[slot / group_slots].include(extent);
      }
    }
  }
  groups.resize(extents.size());
  std::ranges::transform(extents, groups.begin(), &Extent::box);
  return rearranged;
}

}  // namespace orrery::detail
