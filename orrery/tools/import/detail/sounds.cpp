#include <orrery/base/core/bytes.hpp>
#include <orrery/tools/import/detail/sounds.hpp>

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

namespace orrery::detail {
namespace {

constexpr std::uint64_t max_samples = std::uint64_t{1} << 29;

/// Bytes in memory, as libsndfile reads a file.
struct Stream {
  std::string_view bytes;
  sf_count_t position = 0;

  static Stream& of(void* self) { return *static_cast<Stream*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).position; }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self);
    return of(self).position = base + std::clamp(offset, -base, size(self) - base);
  }

  static sf_count_t read(void* target, sf_count_t count, void* self) {
    const std::size_t got = of(self).bytes.copy(static_cast<char*>(target), count, tell(self));
    of(self).position += static_cast<sf_count_t>(got);
    return static_cast<sf_count_t>(got);
  }
};

Failure damaged(std::string_view reason) {
  return fail("invalid_sound", "this sound cannot be read: {}", reason)
      .hint("Copy it again, or export it as WAV, Ogg or FLAC.");
}

Failure too_large() {
  return fail("too_large", "a sound may have {} channels, {} frames a second and {} samples in all",
              max_sound_channels, max_sound_rate, max_samples)
      .hint("Shorten it, or mix it down.");
}

/// Whether its pages lead to one that is marked as the last.
bool is_whole_ogg(std::string_view bytes) {
  constexpr std::size_t header_size = 26;
  constexpr std::size_t flags_at = 5;
  constexpr int last_page = 4;
  ByteReader pages(bytes);
  bool ended = false;
  while (pages.rest().starts_with("OggS")) {
    const std::string_view header = pages.read_raw(header_size);
    std::size_t size = 0;
    for (const char segment : pages.read_raw(pages.read<std::uint8_t>())) {
      size += static_cast<std::uint8_t>(segment);
    }
    pages.read_raw(size);
    ended = !pages.failed() && (header[flags_at] & last_page) != 0;
  }
  return ended;
}

/// libsndfile knows many more formats, and plays what there is of a file that is cut short.
Result<> check_container(std::string_view bytes) {
  if (bytes.starts_with("RIFF")) {
    // A program that writes to a pipe cannot know the size, and gives the largest.
    constexpr std::uint32_t unknown = 0x7fff0000;
    const auto size = ByteReader(bytes.substr(4)).read<std::uint32_t>();
    return size > bytes.size() && size < unknown ? damaged("it is truncated") : Result<>();
  }
  if (bytes.starts_with("OggS")) {
    return is_whole_ogg(bytes) ? Result<>() : damaged("it is truncated");
  }
  const bool known =
      std::ranges::any_of(std::array{"RF64", "fLaC", "ID3"},
                          [&](std::string_view magic) { return bytes.starts_with(magic); });
  return known ? Result<>() : damaged("it is not WAV, Ogg or FLAC");
}

void append(SoundAsset& sound, std::span<const float> samples, std::size_t mixed) {
  for (std::size_t i = 0; i < samples.size(); i += mixed) {
    const std::span parts = samples.subspan(i, mixed);
    const float level =
        std::accumulate(parts.begin(), parts.end(), 0.0F) / static_cast<float>(mixed);
    const float scaled =
        math::is_finite(level) ? std::clamp(level * 32768, -32768.0F, 32767.0F) : 0;
    sound.samples.push_back(static_cast<std::int16_t>(std::lrint(scaled)));
  }
}

}  // namespace

Result<SoundAsset> cook_sound(Sources& sources, const SoundSettings& settings) {
  ORRERY_TRY(check_container(sources.main()));
  Stream stream{sources.main()};
  SF_VIRTUAL_IO calls{Stream::size, Stream::seek, Stream::read, nullptr, Stream::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(
      sf_open_virtual(&calls, SFM_READ, &info, &stream), sf_close);
  if (!file) {
    return damaged(sf_strerror(nullptr));
  }
  const auto channels = static_cast<std::uint32_t>(info.channels);
  const bool has_length = info.frames != SF_COUNT_MAX;
  if (channels > max_sound_channels || std::cmp_greater(info.samplerate, max_sound_rate) ||
      (has_length && std::cmp_greater(info.frames, max_samples / channels))) {
    return too_large();
  }
  SoundAsset sound{static_cast<std::uint32_t>(info.samplerate), settings.mono ? 1 : channels};
  constexpr sf_count_t block_frames = 1 << 16;
  std::vector<float> block(block_frames * channels);
  while (const sf_count_t frames = sf_readf_float(file.get(), block.data(), block_frames)) {
    append(sound, std::span(block).first(frames * channels), channels / sound.channels);
    if (sound.samples.size() > max_samples) {
      return too_large();
    }
    sources.report(0.9F * static_cast<float>(stream.position) /
                   static_cast<float>(stream.bytes.size()));
  }
  if (has_length && std::cmp_less(sound.frames(), info.frames)) {
    return damaged("it is truncated or damaged");
  }
  if (sound.samples.empty()) {
    return damaged("it has no samples");
  }
  return sound;
}

}  // namespace orrery::detail
