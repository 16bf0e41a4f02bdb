#include <orrery/view/render/detail/effects/cuts.hpp>
#include <orrery/view/render/detail/instances.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::size_t most_cut_sets = 32;
/// A cutter's face that lies in a mesh's own takes that away, and does not flicker with it.
constexpr float cutter_growth = 1.0002F;

/// cutters.wgsl
struct GpuCutters {
  std::array<GpuRegion, 16> list;
  Color cap_color;
  Vec3 cap_emissive;
  float cap_roughness = 0;
  std::uint32_t count = 0;
};

bool cuts_in(const Cutter& cutter, const Cuttable& receiver, std::size_t pass) {
  const std::array passes{cutter.opaque, cutter.transparent, cutter.opaque && cutter.shadows};
  return passes[pass] && (cutter.groups.view().empty() ||
                          std::ranges::contains(cutter.groups.view(), receiver.group));
}

}  // namespace

void Cuts::sort_receivers(const Snapshot& world, bool enabled, Warnings& warnings) {
  if (enabled && sorted_ && sorted_.shares_pages(world, type_of<Cuttable>()) &&
      sorted_.shares_pages(world, type_of<Hierarchy>())) {
    return;
  }
  std::vector<Entity> roots =
      enabled ? Query<With<Cuttable>>(world).entities() : std::vector<Entity>();
  sorted_ = roots.empty() ? Snapshot() : world;
  // The nearest above a mesh counts, so it comes last.
  std::ranges::sort(roots, {}, [&](Entity root) {
    const auto* place = world.get<Hierarchy>(root);
    return std::pair(place != nullptr ? place->depth : 0, root);
  });
  sets_.clear();
  std::vector<std::uint8_t> numbers;
  for (const Entity root : roots) {
    const Cuttable& look = *world.get<Cuttable>(root);
    const auto number =
        static_cast<std::size_t>(std::ranges::find(sets_, look, &Set::look) - sets_.begin());
    if (number == most_cut_sets) {
      warnings.once(fail("too_many", "there are over {} different Cuttables, so {} is not cut",
                         most_cut_sets, entity_label(world, root))
                        .hint("Let more of them share a group and the look of their caps.")
                        .error(),
                    "Cuttable");
      continue;
    }
    sets_.resize(std::max(sets_.size(), number + 1), {look});
    for (const Entity entity : subtree_of(world, root)) {
      numbers.resize(std::max<std::size_t>(numbers.size(), entity.index + 1));
      numbers[entity.index] = static_cast<std::uint8_t>(number + 1);
    }
  }
  if (numbers != numbers_) {
    numbers_ = std::move(numbers);
    ++arrangement_;
  }
}

void Cuts::place_cutters(Frame& frame, const Scene& scene, const Instances& instances,
                         Warnings& warnings) {
  std::vector<Bounds> receivers(sets_.size() + 1);
  for (const Batch& batch : sets_.empty() ? std::span<const Batch>() : instances.batches()) {
    receivers[batch.key.cut_set].include(batch.extent.bounds);
  }
  for (std::size_t index = 0; index < sets_.size(); ++index) {
    auto& [look, passes] = sets_[index];
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      GpuCutters cutters{{}, look.cap_color, look.cap_emissive, look.cap_roughness};
      Bounds bounds;
      for (const auto& [entity, place, cutter] : scene.cutters) {
        const auto region =
            GpuRegion::of(place, cutter.size * cutter_growth, std::to_underlying(cutter.shape));
        const Bounds overlap = overlap_of(bounds_of(region.box()), receivers[index + 1]);
        if (overlap.empty() || !cuts_in(cutter, look, pass)) {
          continue;
        }
        if (cutters.count == cutters.list.size()) {
          warnings.once(
              fail("too_many", "over {} cutters reach the group '{}', and the rest cut nothing",
                   cutters.list.size(), look.group.view())
                  .hint("Split the group, or remove the cutters that are no longer needed.")
                  .error(),
              "Cutter");
          break;
        }
        cutters.list[cutters.count++] = region;
        bounds.include(overlap);
      }
      passes[pass] = {frame.uniform(cutters), bounds};
    }
  }
}

}  // namespace orrery::detail
