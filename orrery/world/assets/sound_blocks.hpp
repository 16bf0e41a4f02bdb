#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/world/assets/sound.hpp>

#include <functional>

// A sound is cooked as a row of pieces, each sealed by itself behind its size: a header, and then
// blocks of samples. So any part of it can be read without the rest.

namespace orrery {

/// A cooked sound that stays where it is, and is read a block at a time.
class SoundBlocks {
 public:
  static constexpr std::size_t block_frames = 1 << 14;

  /// Gives fewer bytes than `count` only at the end.
  using Read = std::function<Result<std::string>(std::uint64_t offset, std::size_t count)>;

  /// It reads every block once, to see that none is damaged, and keeps none.
  static Result<SoundBlocks> open(Read read);
  static Result<SoundBlocks> open(std::string bytes);

  [[nodiscard]] std::uint32_t rate() const { return rate_; }
  [[nodiscard]] std::uint32_t channels() const { return channels_; }
  [[nodiscard]] std::uint64_t frames() const { return frames_; }

  /// Adds the frames from `first` to the end of the block that it is in.
  Result<> append(std::uint64_t first, std::vector<std::int16_t>& samples) const;
  [[nodiscard]] Result<SoundAsset> whole() const;

 private:
  /// Moves `offset` on to the next.
  [[nodiscard]] Result<std::string> piece(std::uint64_t& offset) const;
  [[nodiscard]] Result<std::string> block(std::size_t index, std::uint64_t& offset) const;

  Read read_;
  std::uint32_t rate_ = 0;
  std::uint32_t channels_ = 0;
  std::uint64_t frames_ = 0;
  std::vector<std::uint64_t> offsets_;
};

Result<std::string> encode_sound_blocks(const SoundAsset& sound);

}  // namespace orrery
