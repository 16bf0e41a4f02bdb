#include <orrery/view/render/detail/catalog.hpp>

#include <bit>

namespace orrery::detail {
namespace {

using Word = std::array<std::uint32_t, 4>;

std::uint32_t count_of(const std::vector<Word>& words) {
  return static_cast<std::uint32_t>(words.size());
}

void add_bundles(std::vector<Word>& bundles, const Batch& batch, std::uint32_t number) {
  for (const auto& [page, index] : batch.pieces) {
    std::uint32_t slot = page->first + page->runs[index].first;
    const std::uint32_t end = slot + page->runs[index].count;
    while (slot < end) {
      const std::uint32_t count = std::min(end - slot, group_slots - slot % group_slots);
      bundles.push_back({slot, count, number});
      slot += count;
    }
  }
}

}  // namespace

Result<> Catalog::update(rhi::Device& device, const Instances& instances) {
  if (arrangement == instances.arrangement()) {
    return {};
  }
  std::vector<Word> words;
  std::vector<Word> parts;
  std::vector<Word> bundles;
  first_parts.clear();
  std::uint32_t place = 0;
  for (const Batch& batch : instances.batches()) {
    const GpuMesh& mesh = *batch.key.mesh;
    const std::uint32_t first_bundle = count_of(bundles);
    add_bundles(bundles, batch, count_of(words) / 2);
    const std::uint32_t first_part = first_parts.emplace_back(count_of(parts));
    for (const GpuPrimitive& primitive : mesh.primitives) {
      for (std::uint32_t level = 0; level < mesh.level_count; ++level) {
        parts.push_back({primitive.levels[level].first, primitive.levels[level].count, level,
                         primitive.triangles(level)});
      }
    }
    const auto errors = std::bit_cast<std::array<std::uint32_t, max_lods>>(mesh.lod_errors);
    words.push_back({first_bundle, count_of(bundles) - first_bundle, place, first_part});
    words.push_back({errors[0], errors[1], errors[2], count_of(parts) - first_part});
    place += batch.count;
  }
  part_count = count_of(parts);
  bundle_count = count_of(bundles);
  words.append_range(parts);
  words.append_range(bundles);
  ORRERY_TRY(table.reserve(device, words.size() * sizeof(Word), true));
  ORRERY_TRY(table.write<Word>(device, 0, words));
  arrangement = instances.arrangement();
  return {};
}

}  // namespace orrery::detail
