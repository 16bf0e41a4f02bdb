#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/world/assets/sound_blocks.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t sample_bytes = sizeof(std::int16_t);
constexpr SealedFormat piece_format{"ORRYSOND", "cooked sound", 5,
                                    SoundBlocks::block_frames * max_sound_channels * sample_bytes};

Failure damaged_sound() {
  return fail("invalid_cooked_asset", "the cooked sound is damaged, or in another format")
      .hint("Delete the cache folder, and it will be cooked again.");
}

Result<> write_piece(ByteWriter& file, std::string_view contents) {
  ORRERY_TRY_ASSIGN(const std::string sealed, seal(piece_format, contents));
  file.write(static_cast<std::uint32_t>(sealed.size()));
  file.write_raw(sealed);
  return {};
}

/// What the two samples before it in its channel lead one to expect. It wraps, as its users do.
std::uint16_t predicted(std::span<const std::int16_t> samples, std::size_t at,
                        std::size_t channels) {
  const int last = at >= channels ? samples[at - channels] : 0;
  const int before = at >= 2 * channels ? samples[at - 2 * channels] : 0;
  return static_cast<std::uint16_t>(2 * last - before);
}

/// zstd finds next to nothing in samples as they are. So a block holds how far each is from its
/// prediction, with the sign in the lowest bit: all the low bytes, and then all the high ones.
std::string to_residues(std::span<const std::int16_t> samples, std::size_t channels) {
  std::string bytes(samples.size_bytes(), '\0');
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto miss = static_cast<std::int16_t>(samples[i] - predicted(samples, i, channels));
    const auto folded = static_cast<std::uint16_t>(miss * 2 ^ miss >> 15);
    bytes[i] = static_cast<char>(folded);
    bytes[samples.size() + i] = static_cast<char>(folded >> 8);
  }
  return bytes;
}

void from_residues(std::string_view bytes, std::size_t channels, std::span<std::int16_t> samples) {
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const int folded = static_cast<std::uint8_t>(bytes[i]) |
                       static_cast<std::uint8_t>(bytes[samples.size() + i]) << 8;
    samples[i] =
        static_cast<std::int16_t>(predicted(samples, i, channels) + (folded >> 1 ^ -(folded & 1)));
  }
}

}  // namespace

Result<SoundBlocks> SoundBlocks::open(Read read) {
  SoundBlocks sound;
  sound.read_ = std::move(read);
  std::uint64_t offset = 0;
  ORRERY_TRY_ASSIGN(const std::string first, sound.piece(offset));
  ByteReader header(first);
  sound.rate_ = header.read<std::uint32_t>();
  sound.channels_ = header.read<std::uint32_t>();
  const auto samples = header.read<std::uint64_t>();
  if (header.failed() || sound.rate_ == 0 || sound.rate_ > max_sound_rate || sound.channels_ == 0 ||
      sound.channels_ > max_sound_channels || samples == 0 || samples % sound.channels_ != 0) {
    return damaged_sound();
  }
  sound.frames_ = samples / sound.channels_;
  for (std::size_t index = 0; index * block_frames < sound.frames_; ++index) {
    sound.offsets_.push_back(offset);
    ORRERY_TRY(sound.block(index, offset));
  }
  return sound;
}

Result<SoundBlocks> SoundBlocks::open(std::string bytes) {
  return open([bytes = std::move(bytes)](std::uint64_t offset, std::size_t count) {
    return Result<std::string>(bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), count));
  });
}

Result<> SoundBlocks::append(std::uint64_t first, std::vector<std::int16_t>& samples) const {
  std::uint64_t offset = offsets_.at(first / block_frames);
  ORRERY_TRY_ASSIGN(const std::string bytes, block(first / block_frames, offset));
  std::vector<std::int16_t> decoded(bytes.size() / sample_bytes);
  from_residues(bytes, channels_, decoded);
  samples.append_range(std::span(decoded).subspan(first % block_frames * channels_));
  return {};
}

Result<SoundAsset> SoundBlocks::whole() const {
  SoundAsset sound{rate_, channels_};
  sound.samples.reserve(frames_ * channels_);
  while (sound.frames() < frames_) {
    ORRERY_TRY(append(sound.frames(), sound.samples));
  }
  return sound;
}

Result<std::string> SoundBlocks::piece(std::uint64_t& offset) const {
  ORRERY_TRY_ASSIGN(const std::string prefix, read_(offset, sizeof(std::uint32_t)));
  const auto size = ByteReader(prefix).read<std::uint32_t>();
  if (size > 2 * piece_format.max_size) {
    return damaged_sound();
  }
  ORRERY_TRY_ASSIGN(const std::string sealed, read_(offset + prefix.size(), size));
  offset += prefix.size() + size;
  return unseal(piece_format, sealed).transform_error([](const Error&) {
    return damaged_sound().error();
  });
}

Result<std::string> SoundBlocks::block(std::size_t index, std::uint64_t& offset) const {
  ORRERY_TRY_ASSIGN(std::string bytes, piece(offset));
  const auto frames = std::min<std::uint64_t>(block_frames, frames_ - index * block_frames);
  if (bytes.size() != frames * channels_ * sample_bytes) {
    return damaged_sound();
  }
  return bytes;
}

Result<std::string> encode_sound_blocks(const SoundAsset& sound) {
  ByteWriter header;
  header.write(sound.rate);
  header.write(sound.channels);
  header.write<std::uint64_t>(sound.samples.size());
  ByteWriter file;
  ORRERY_TRY(write_piece(file, header.bytes()));
  const std::size_t channels = std::max(sound.channels, 1U);
  for (std::span<const std::int16_t> rest = sound.samples; !rest.empty();) {
    const std::size_t count = std::min(rest.size(), SoundBlocks::block_frames * channels);
    ORRERY_TRY(write_piece(file, to_residues(rest.first(count), channels)));
    rest = rest.subspan(count);
  }
  return std::move(file).take();
}

}  // namespace orrery
