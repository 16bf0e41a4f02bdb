#include <orrery/base/core/hash.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/instances.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/pose/components.hpp>

#include <algorithm>
#include <atomic>
#include <bit>

namespace orrery::detail {
namespace {

/// Below this many instances, waking threads costs more than it saves.
constexpr std::uint32_t fewest_for_threads = 2048;
/// It bounds the memory for instances on their way.
constexpr std::size_t most_pages_in_a_write = 128;

bool show_the_same(const Snapshot& a, const Snapshot& b) {
  return a && a.shares_pages(b, type_of<WorldTransform>()) &&
         a.shares_pages(b, type_of<MeshRenderer>());
}

/// Two lists of chunks are mostly alike, so the search starts after the last find.
template <class Item, class KeyOf>
Item* find_next(std::vector<Item>& items, std::size_t& cursor, std::uint64_t key, KeyOf key_of) {
  for (std::size_t step = 0; step < items.size(); ++step) {
    const std::size_t index = cursor + step - (cursor + step < items.size() ? 0 : items.size());
    if (key_of(items[index]) == key) {
      cursor = index + 1;
      return &items[index];
    }
  }
  return nullptr;
}

std::vector<Page::Source> chunks_of(const Snapshot& world) {
  std::vector<Page::Source> sources;
  Query<const WorldTransform, const MeshRenderer>(world).each_chunk([&](const Chunk& chunk) {
    sources.push_back({chunk.key(), chunk.entities_stamp(), chunk.stamp<MeshRenderer>(),
                       chunk.stamp<WorldTransform>(), chunk.entities(), chunk.read<MeshRenderer>(),
                       chunk.read<WorldTransform>()});
    sources.back().deformed = chunk.has<DeformedMesh>();
  });
  return sources;
}

/// Differs if any transform of the world has been written.
std::uint64_t stamp_of_transforms(const Snapshot& world) {
  std::uint64_t stamp = 0;
  Query<const WorldTransform>(world).each_chunk([&](const Chunk& chunk) {
    stamp =
        hash_combine(hash_combine(stamp, chunk.entities_stamp()), chunk.stamp<WorldTransform>());
  });
  return stamp;
}

std::vector<Page::Source> sources_of(const Extract& extract) {
  std::vector<Page::Source> sources = chunks_of(extract.ticks.current());
  std::vector<Page::Source> before = chunks_of(extract.ticks.previous());
  std::optional<std::uint64_t> anywhere;
  std::size_t cursor = 0;
  for (Page::Source& source : sources) {
    const auto* twin = find_next(before, cursor, source.key, [](auto& it) { return it.key; });
    if (twin != nullptr && twin->entities_stamp == source.entities_stamp) {
      source.earlier = twin->transforms;
      source.earlier_stamp = twin->transforms_stamp;
    } else {
      anywhere = anywhere ? anywhere : stamp_of_transforms(extract.ticks.previous());
      source.earlier_stamp = *anywhere;
    }
  }
  return sources;
}

}  // namespace

void Instances::forget() {
  shown_ = {};
  skins_.forget();
  pages_.clear();
  spare_.clear();
  slots_ = 0;
  rearranged_ = true;
  list_batches();
}

Result<> Instances::update(rhi::Device& device, const QualitySettings& settings,
                           const Extract& extract, const Assets& assets, MeshCache& meshes,
                           const Cuts& cuts, bool is_image) {
  sent_ = 0;
  if (std::exchange(compute_, settings.compute) != settings.compute) {
    forget();
  }
  const Result<> posed = skins_.update(device, settings, extract, assets, is_image);
  if (posed && skins_version_ == skins_.version() && skins_arrangement_ == skins_.arrangement() &&
      cuts_arrangement_ == cuts.arrangement() &&
      show_the_same(shown_.current(), extract.ticks.current()) &&
      show_the_same(shown_.previous(), extract.ticks.previous())) {
    return {};
  }
  const Result<> refreshed = posed ? refresh(device, extract, assets, meshes, cuts) : posed;
  if (refreshed) {
    skins_version_ = skins_.version();
    skins_arrangement_ = skins_.arrangement();
    cuts_arrangement_ = cuts.arrangement();
    shown_ = extract.ticks;
  } else {
    forget();
  }
  return refreshed;
}

Result<> Instances::refresh(rhi::Device& device, const Extract& extract, const Assets& assets,
                            MeshCache& meshes, const Cuts& cuts) {
  ORRERY_TRY_ASSIGN(std::vector<Page*> changed, match_pages(extract, assets, meshes, cuts));
  ORRERY_TRY_ASSIGN(bool emptied, table_.reserve(device, slots_ * sizeof(GpuInstance), compute_));
  if (compute_) {
    ORRERY_TRY_ASSIGN(const bool boxes, boxes_.reserve(device, slots_ * sizeof(GpuBox), true));
    ORRERY_TRY_ASSIGN(const bool groups,
                      group_boxes_.reserve(device, slots_ / group_slots * sizeof(GpuBox), true));
    emptied |= boxes || groups;
  }
  if (emptied) {
    changed.resize(pages_.size());
    std::ranges::transform(pages_, changed.begin(), [](auto& page) { return page.get(); });
  }
  // Pages that are next to each other go in one write.
  std::ranges::sort(changed, {}, &Page::first);
  for (std::span rest(changed); !rest.empty();) {
    std::size_t count = 1;
    while (count < std::min(rest.size(), most_pages_in_a_write) &&
           rest[count]->first == rest[count - 1]->first + rest[count - 1]->capacity) {
      ++count;
    }
    ORRERY_TRY(send(device, extract, rest.first(count)));
    rest = rest.subspan(count);
  }
  if (rearranged_ || !changed.empty()) {
    list_batches();
  }
  meshes.drop_shapes([&] {
    std::vector<const GpuMesh*> used(batches_.size());
    std::ranges::transform(batches_, used.begin(),
                           [](const Batch& batch) { return batch.key.mesh; });
    return used;
  });
  return changed.empty() || skins_.empty() ? Result<>() : send_skin_slots(device);
}

Result<> Instances::send_skin_slots(rhi::Device& device) {
  ORRERY_TRY(skin_slots_.reserve(device, slots_ * sizeof(SkinWord), compute_));
  std::vector<SkinWord> words;
  for (const std::unique_ptr<Page>& page : pages_) {
    words.assign(page->poses.empty() ? 0 : page->rows.size(), {});
    for (std::size_t slot = 0; slot < words.size(); ++slot) {
      if (const SkinnedInstance* it = page->poses[page->rows[slot]]) {
        words[slot] = {it->first_vertex, it->pose, it->shape->first_word};
      }
    }
    ORRERY_TRY(words.empty() ? Result<>()
                             : skin_slots_.write<SkinWord>(device, page->first, words));
  }
  return {};
}

Inputs Instances::inputs() const {
  Inputs all = skins_.inputs();
  all.push_back(table());
  if (!skins_.empty()) {
    all.push_back(skin_slots_.as("skin_slots"));
  }
  return all;
}

Result<std::vector<Page*>> Instances::match_pages(const Extract& extract, const Assets& assets,
                                                  MeshCache& meshes, const Cuts& cuts) {
  std::vector<std::unique_ptr<Page>> old = std::exchange(pages_, {});
  std::vector<Page*> changed;
  std::size_t cursor = 0;
  for (const Page::Source& source : sources_of(extract)) {
    auto* kept = find_next(old, cursor, source.key, [&](const std::unique_ptr<Page>& page) {
      return page ? page->source.key : ~source.key;
    });
    Page& page =
        *pages_.emplace_back(kept != nullptr ? std::move(*kept) : std::make_unique<Page>());
    const Page::Source was = std::exchange(page.source, source);
    const bool restyled = kept == nullptr || was.entities_stamp != source.entities_stamp ||
                          was.looks_stamp != source.looks_stamp ||
                          cuts_arrangement_ != cuts.arrangement() ||
                          (source.deformed && skins_arrangement_ != skins_.arrangement());
    if (restyled) {
      ORRERY_TRY(page.find_meshes(assets, meshes, skins_, cuts));
      give_slots(page);
    }
    if (restyled || was.transforms_stamp != source.transforms_stamp ||
        was.earlier_stamp != source.earlier_stamp ||
        (source.deformed && skins_version_ != skins_.version())) {
      changed.push_back(&page);
    }
  }
  for (const std::unique_ptr<Page>& page : old) {
    if (page) {
      take_slots(*page);
    }
  }
  return changed;
}

void Instances::give_slots(Page& page) {
  const auto rows = static_cast<std::uint32_t>(page.source.entities.size());
  if (rows <= page.capacity) {
    return;
  }
  take_slots(page);
  page.capacity = std::max(std::bit_ceil(rows), group_slots);
  if (std::vector<std::uint32_t>& spare = spare_[page.capacity]; !spare.empty()) {
    page.first = spare.back();
    spare.pop_back();
  } else {
    page.first = std::exchange(slots_, slots_ + page.capacity);
  }
}

void Instances::take_slots(Page& page) {
  rearranged_ = true;
  if (page.capacity > 0) {
    spare_[page.capacity].push_back(page.first);
  }
}

Result<> Instances::send(rhi::Device& device, const Extract& extract,
                         std::span<Page* const> neighbours) {
  const std::uint32_t first = neighbours.front()->first;
  const std::uint32_t room = neighbours.back()->first + neighbours.back()->capacity - first;
  if (staged_.size() < room) {
    staged_.resize(room);
    staged_boxes_.resize(room);
    staged_groups_.resize(room / group_slots);
  }
  std::atomic<bool> rearranged = rearranged_;
  auto* const scheduler = extract.ticks.current().services().find<Scheduler>();
  const bool threaded =
      scheduler != nullptr && scheduler->threads() > 1 && room >= fewest_for_threads;
  // Copying to the GPU's memory takes as long as placing, so the threads share that too.
  const bool each_writes = threaded && compute_ && device.adapter().api != rhi::Api::gl;
  std::vector<Result<>> written(neighbours.size());
  const auto place = [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      Page* const page = neighbours[index];
      const std::uint32_t offset = page->first - first;
      if (page->place(extract, std::span(staged_).subspan(offset))) {
        rearranged = true;
      }
      std::ranges::copy(page->boxes, &staged_boxes_[offset]);
      std::ranges::copy(page->groups, &staged_groups_[offset / group_slots]);
      if (each_writes) {
        written[index] =
            table_.write<GpuInstance>(device, page->first, {&staged_[offset], page->rows.size()});
      }
    }
  };
  if (threaded) {
    scheduler->parallel_for("place instances", neighbours.size(), 1, place);
  } else {
    place(0, neighbours.size());
  }
  rearranged_ = rearranged;

  const auto used =
      static_cast<std::uint32_t>(neighbours.back()->first - first + neighbours.back()->rows.size());
  sent_ += used;
  for (const Result<>& each : written) {
    ORRERY_TRY(each);
  }
  ORRERY_TRY(each_writes ? Result<>()
                         : table_.write<GpuInstance>(device, first, {staged_.data(), used}));
  if (compute_) {
    ORRERY_TRY(boxes_.write<GpuBox>(device, first, {staged_boxes_.data(), used}));
    ORRERY_TRY(group_boxes_.write<GpuBox>(device, first / group_slots,
                                          {staged_groups_.data(), divide_up(used, group_slots)}));
  }
  return {};
}

void Instances::list_batches() {
  ++version_;
  if (std::exchange(rearranged_, false)) {
    ++arrangement_;
    batches_.clear();
    count_ = 0;
    std::map<BatchKey, std::size_t> numbers;
    for (const std::unique_ptr<Page>& page : pages_) {
      for (std::uint32_t index = 0; index < page->runs.size(); ++index) {
        const Run& run = page->runs[index];
        const auto [number, added] = numbers.try_emplace(run.key, batches_.size());
        Batch& batch = added ? batches_.emplace_back(run.key) : batches_[number->second];
        batch.pieces.push_back({page.get(), index});
        batch.count += run.count;
        count_ += run.count;
      }
    }
  }
  extent_ = {};
  for (Batch& batch : batches_) {
    batch.extent = {};
    for (const auto& [page, run] : batch.pieces) {
      batch.extent.include(page->runs[run].extent);
    }
    extent_.include(batch.extent);
  }
}

}  // namespace orrery::detail
