#pragma once

#include <cstdint>
#include <vector>

namespace orrery {

inline constexpr std::uint32_t max_sound_channels = 8;
inline constexpr std::uint32_t max_sound_rate = 384'000;

/// A cooked sound, at the rate of its source.
struct SoundAsset {
  std::uint32_t rate = 0;  ///< Frames a second.
  std::uint32_t channels = 1;
  std::vector<std::int16_t> samples;  ///< Frame after frame, each with one for every channel.

  [[nodiscard]] std::size_t frames() const { return samples.size() / channels; }
};

}  // namespace orrery
