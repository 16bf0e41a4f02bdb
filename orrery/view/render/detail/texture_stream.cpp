#include <orrery/view/render/detail/texture_stream.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// The reader waits while this many are not yet uploaded, which bounds the memory on their way.
constexpr std::size_t most_arrivals = 4;

rhi::Format format_of(TextureFormat format, TextureStream::Use use) {
  if (format == TextureFormat::rgba16_float) {
    return rhi::Format::rgba16_float;
  }
  return format == TextureFormat::rgba8_srgb && use == TextureStream::Use::color
             ? rhi::Format::rgba8_srgb
             : rhi::Format::rgba8;
}

}  // namespace

void TextureStream::want(const Assets& assets, const Key& key, float texels) {
  Entry& entry = entries_[key];
  if (std::exchange(entry.wanted_in, frame_) == frame_) {
    entry.texels = std::max(entry.texels, texels);
    return;
  }
  entry.texels = texels;
  entry.reader = assets.texture_reader(key.first);
  wanted_.push_back(key);
}

bool TextureStream::request_wanted() {
  const std::uint32_t before = loading_;
  for (const Key& key : wanted_) {
    Entry& entry = entries_.at(key);
    const bool unfit = entry.texture && !entry.failed &&
                       should_change_level(entry.asked_level,
                                           level_for(entry.size, entry.last_level, entry.texels));
    if (entry.loading || !(std::exchange(entry.doubted, false) || unfit)) {
      continue;
    }
    entry.loading = true;
    ++loading_;
    if (!reader_.joinable()) {
      reader_ = std::jthread([this](const std::stop_token& stop) { read_requests(stop); });
    }
    const std::scoped_lock lock(mutex_);
    requests_.emplace_back(key, entry.reader);
    changed_.notify_all();
  }
  return loading_ > before;
}

void TextureStream::doubt_all() {
  for (auto& [key, entry] : entries_) {
    entry.doubted = true;
  }
}

Result<> TextureStream::update(std::size_t budget, bool wait) {
  request_wanted();
  // One that was on its way already may turn out to be in doubt.
  while (loading_ > 0 || (wait && request_wanted())) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !wait || !arrivals_.empty(); });
    if (arrivals_.empty()) {
      break;
    }
    const auto [key, cooked] = std::move(arrivals_.front());
    arrivals_.pop_front();
    changed_.notify_all();
    lock.unlock();
    ORRERY_TRY(receive(key, cooked, budget));
  }
  for (const Key& key : std::exchange(wanted_, {})) {
    entries_.at(key).reader = {};
  }
  evict_down_to(budget);
  ++frame_;
  return {};
}

TextureStream::Found TextureStream::find(const Key& key) const {
  const Entry& entry = entries_.at(key);
  return {*entry.texture, entry.failed && !entry.texture, entry.size, entry.first_level,
          entry.last_level};
}

void TextureStream::read_requests(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] {
    return !requests_.empty() && arrivals_.size() < most_arrivals;
  }) && !stop.stop_requested()) {
    const auto [key, read] = std::move(requests_.front());
    requests_.pop_front();
    lock.unlock();
    Result<CookedTexture> cooked = read();
    lock.lock();
    arrivals_.emplace_back(key, std::move(cooked));
    changed_.notify_all();
  }
}

Result<> TextureStream::receive(const Key& key, const Result<CookedTexture>& cooked,
                                std::size_t budget) {
  Entry& entry = entries_.at(key);
  const std::uint32_t sharers = loading_--;
  entry.failed = !cooked;
  const auto last_level =
      static_cast<std::uint32_t>(cooked ? cooked->texture.levels.size() - 1 : 0);
  const std::uint32_t asked =
      cooked ? level_for({cooked->texture.width, cooked->texture.height}, last_level, entry.texels)
             : 0;
  if (!cooked || (entry.texture && entry.sources == cooked->sources &&
                  !should_change_level(entry.asked_level, asked))) {
    entry.loading = false;
    if (!cooked) {
      warnings_.once(cooked.error(), key.first);
    }
    return {};
  }
  const TextureAsset& texture = cooked->texture;
  const Mipmaps mipmaps{{texture.width, texture.height},
                        format_of(texture.format, key.second),
                        texture.compressed,
                        texture.levels};
  const std::size_t whole = mipmaps.bytes_from(asked, device_.adapter());
  bytes_ -= std::exchange(entry.bytes, 0);
  // Those still to come are taken to be as large, so that the first does not get all the room.
  evict_down_to(budget - std::min(budget, whole * sharers));
  entry.loading = false;
  const std::size_t room = (budget - std::min(budget, bytes_)) / sharers;
  const std::uint32_t first = std::max(asked, mipmaps.first_to_fit(device_.adapter(), room));
  if (whole > room) {
    warnings_.once(fail("over_budget",
                        "the textures in view need more than {} MB, so some are blurred",
                        budget >> 20)
                       .hint("Use smaller images, or allow more with --texture-memory.")
                       .error());
  }
  ORRERY_TRY_ASSIGN(entry.texture, mipmaps.upload(device_, key.first, first));
  ++uploads_;
  entry.size = mipmaps.size;
  entry.first_level = first;
  entry.last_level = last_level;
  entry.asked_level = asked;
  entry.sources = cooked->sources;
  bytes_ += entry.bytes = mipmaps.bytes_from(first, device_.adapter());
  return {};
}

void TextureStream::evict_down_to(std::size_t bytes) {
  const auto age = [](const auto& entry) {
    return entry.second.loading ? UINT64_MAX : entry.second.wanted_in;
  };
  while (bytes_ > bytes) {
    const auto oldest = std::ranges::min_element(entries_, {}, age);
    if (age(*oldest) >= frame_) {
      return;
    }
    bytes_ -= oldest->second.bytes;
    entries_.erase(oldest);
  }
}

}  // namespace orrery::detail
