#include <orrery/view/audio/detail/sound_bank.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

constexpr int most_loads = 4;
/// Each is at most a megabyte, or an open file.
constexpr std::size_t most_idle_sounds = 256;

}  // namespace

Result<std::shared_ptr<const Clip>> Clip::of(SoundBlocks blocks) {
  auto clip = std::make_shared<Clip>();
  if (blocks.frames() * blocks.channels() * sizeof(std::int16_t) <= most_bytes_in_memory) {
    ORRERY_TRY_ASSIGN(clip->whole_, blocks.whole());
  } else {
    clip->whole_ = {blocks.rate(), blocks.channels()};
    clip->blocks_ = std::move(blocks);
  }
  return clip;
}

std::shared_ptr<const Clip> Clip::stand_in() {
  constexpr std::uint32_t rate = 24'000;
  constexpr std::size_t beep = rate / 10;
  auto clip = std::make_shared<Clip>();
  clip->whole_ = {rate, 1, std::vector<std::int16_t>(2 * std::size_t{rate})};
  for (std::size_t i = 0; i < 2 * beep; ++i) {
    const double turns = static_cast<double>(i) / rate * (i < beep ? 880 : 620);
    const double swell = std::sin(math::pi * static_cast<double>(i % beep) / beep);
    clip->whole_.samples[i] =
        static_cast<std::int16_t>(8000 * swell * std::sin(2 * math::pi * turns));
  }
  return clip;
}

Result<> Clip::append(std::uint64_t first, std::vector<std::int16_t>& samples) const {
  if (blocks_) {
    return blocks_->append(first, samples);
  }
  const auto count = std::min<std::uint64_t>(SoundBlocks::block_frames, frames() - first);
  samples.append_range(std::span(whole_.samples).subspan(first * channels(), count * channels()));
  return {};
}

std::shared_ptr<const Clip> SoundBank::find(std::string_view path) {
  auto found = entries_.find(path);
  if (found == entries_.end()) {
    found = entries_.emplace(path, Entry()).first;
  }
  auto& [name, entry] = *found;
  entry.last_use = ++uses_;
  load(name, entry);
  settle(name, entry);
  return entry.clip;
}

void SoundBank::reject(std::string_view path, const Error& error) {
  log_.write(Severity::error, "audio",
             fail(error).in_file(path).within("a beep stands in for this sound").error());
  stand_in_ = stand_in_ != nullptr ? stand_in_ : Clip::stand_in();
  entries_[std::string(path)].clip = stand_in_;
}

void SoundBank::tend() {
  for (auto& [path, entry] : entries_) {
    settle(path, entry);
    entry.wanted |= files_.stamp && files_.stamp(path) != entry.stamp;
    load(path, entry);
  }
  trim();
}

void SoundBank::load(const std::string& path, Entry& entry) {
  if (!entry.wanted || entry.loading.valid() || loads_ == most_loads) {
    return;
  }
  ++loads_;
  entry.wanted = false;
  entry.stamp = files_.stamp ? files_.stamp(path) : 0;
  // Not a job: it may wait for an importer, and a scheduler with one thread would never start it.
  entry.loading = std::async(waits_ ? std::launch::deferred : std::launch::async,
                             [open = files_.open, path] { return open(path).and_then(Clip::of); });
}

void SoundBank::settle(const std::string& path, Entry& entry) {
  if (!entry.loading.valid() ||
      entry.loading.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) {
    return;
  }
  --loads_;
  if (const Loaded loaded = entry.loading.get()) {
    if (std::exchange(entry.clip, *loaded) != nullptr) {
      log_.write(Severity::info, "audio", format_text("reloaded {}", path));
    }
  } else if (entry.clip == nullptr || entry.clip == stand_in_) {
    reject(path, loaded.error());
  } else {
    log_.write(Severity::error, "audio",
               fail(loaded.error()).in_file(path).within("the last good version stays").error());
  }
}

void SoundBank::trim() {
  std::vector<decltype(entries_)::iterator> idle;
  for (auto it = entries_.begin(); it != entries_.end(); ++it) {
    const Entry& entry = it->second;
    if (!entry.loading.valid() && (entry.clip.use_count() == 1 || entry.clip == stand_in_)) {
      idle.push_back(it);
    }
  }
  std::ranges::sort(idle, std::greater(), [](const auto& it) { return it->second.last_use; });
  for (std::size_t i = most_idle_sounds; i < idle.size(); ++i) {
    entries_.erase(idle[i]);
  }
}

}  // namespace orrery::detail
