#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/world/assets/sound_blocks.hpp>

// What the view needs in order to make sound, and that only a host can give it.

namespace orrery {

/// Of all that is mixed: two channels, the left one first.
inline constexpr std::uint32_t mixing_rate = 48'000;

/// The straight way from a sound to whoever hears it.
struct SoundPath {
  Entity source;  ///< Null for a cue at a position.
  Entity listener;
  Vec3 from;
  Vec3 to;
  bool flat = false;  ///< Whether the game is seen in 2D.
};

/// Counts the bodies in the way.
using Obstacles = FunctionRef<std::uint32_t(const SoundPath&)>;

/// A project's sounds. Any thread may call either function.
struct SoundFiles {
  std::function<Result<SoundBlocks>(const std::string& path)> open;
  /// Differs once a file has changed. If there is no such function, none is read twice.
  std::function<std::uint64_t(const std::string& path)> stamp;
};

}  // namespace orrery
