// A sample sort. A few keys, taken evenly, give the borders between parts; each pile's runs are
// dealt to their parts; and each part has a radix sort of its own. No thread visits every run.

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/sprite_order.hpp>

#include <numeric>

namespace orrery::detail {
namespace {

constexpr std::size_t runs_a_part = 4096;
constexpr std::size_t samples_a_part = 16;

bool is_behind(const SpriteKey& a, const SpriteKey& b) {
  std::size_t word = a.size() - 1;
  while (word > 0 && a[word] == b[word]) {
    --word;
  }
  return a[word] < b[word];
}

std::vector<SpriteKey> choose_borders(std::span<SpritePile* const> piles) {
  std::vector<SpriteKey> samples;
  std::size_t next = 0;
  for (const SpritePile* pile : piles) {
    for (; next < pile->runs.size(); next += runs_a_part / samples_a_part) {
      samples.push_back(pile->runs[next].key);
    }
    next -= pile->runs.size();
  }
  std::ranges::sort(samples, is_behind);
  std::vector<SpriteKey> borders;
  for (std::size_t index = samples_a_part; index < samples.size(); index += samples_a_part) {
    borders.push_back(samples[index]);
  }
  return borders;
}

void deal(SpritePile& pile, std::span<const SpriteKey> borders) {
  pile.parts.clear();
  pile.starts.assign(borders.size() + 2, 0);
  const GpuSprite* quads = pile.quads.data();
  for (SpriteRun& run : pile.runs) {
    run.quads = std::exchange(quads, quads + run.count);
    const auto part = std::ranges::upper_bound(borders, run.key, is_behind) - borders.begin();
    ++pile.starts[pile.parts.emplace_back(static_cast<std::uint32_t>(part))];
  }
  std::inclusive_scan(pile.starts.begin(), pile.starts.end(), pile.starts.begin());
  pile.by_part.resize(pile.runs.size());
  for (auto number = static_cast<std::uint32_t>(pile.runs.size()); number-- > 0;) {
    pile.by_part[--pile.starts[pile.parts[number]]] = number;
  }
}

/// Stably, by one word of the keys.
void sort_by_word(SpriteOrder::Part& part, std::size_t word) {
  std::uint32_t varying = 0;
  for (std::uint64_t& entry : part.order) {
    const auto place = static_cast<std::uint32_t>(entry);
    entry = std::uint64_t{part.runs[place].key[word]} << 32 | place;
    varying |= part.runs[place].key[word] ^ part.runs.front().key[word];
  }
  if (std::ranges::is_sorted(part.order, {}, [](std::uint64_t entry) { return entry >> 32; })) {
    return;
  }
  part.spare.resize(part.order.size());
  for (int shift = 32; varying != 0; shift += 8, varying >>= 8) {
    std::array<std::uint32_t, 256> starts{};
    for (const std::uint64_t entry : part.order) {
      ++starts[entry >> shift & 0xff];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t entry : part.order) {
      part.spare[starts[entry >> shift & 0xff]++] = entry;
    }
    part.order.swap(part.spare);
  }
}

void fill_part(SpriteOrder::Part& part, std::size_t number, std::span<SpritePile* const> piles) {
  // Parts lie side by side, so a thread works on a copy that no other has in its cache.
  SpriteOrder::Part own = std::move(part);
  own.runs.clear();
  for (const SpritePile* pile : piles) {
    for (std::uint32_t at = pile->starts[number]; at < pile->starts[number + 1]; ++at) {
      own.runs.push_back(pile->runs[pile->by_part[at]]);
    }
  }
  own.order.resize(own.runs.size());
  std::iota(own.order.begin(), own.order.end(), 0);
  own.quads = 0;
  SpriteKey varying{};
  for (const SpriteRun& run : own.runs) {
    own.quads += run.count;
    for (std::size_t word = 0; word < varying.size(); ++word) {
      varying[word] |= run.key[word] ^ own.runs.front().key[word];
    }
  }
  for (std::size_t word = 0; word < varying.size(); ++word) {
    if (varying[word] != 0) {
      sort_by_word(own, word);
    }
  }
  part = std::move(own);
}

}  // namespace

void each_index(Scheduler* scheduler, std::size_t count, std::size_t grain,
                FunctionRef<void(std::size_t)> work) {
  const auto run = [&](std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin) {
      work(begin);
    }
  };
  if (scheduler != nullptr) {
    scheduler->parallel_for("sprites", count, grain, run);
  } else {
    run(0, count);
  }
}

void SpriteOrder::sort(std::span<SpritePile* const> piles, Scheduler* scheduler) {
  const std::vector<SpriteKey> borders = choose_borders(piles);
  each_index(borders.empty() ? nullptr : scheduler, piles.size(), 2,
             [&](std::size_t index) { deal(*piles[index], borders); });
  parts_.resize(borders.size() + 1);
  each_index(scheduler, parts_.size(), 1,
             [&](std::size_t index) { fill_part(parts_[index], index, piles); });
}

}  // namespace orrery::detail
