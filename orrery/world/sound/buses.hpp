#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
#include <optional>
#include <vector>

// What config/audio.json says. buses.cpp documents each field.

namespace orrery {

class Folder;

inline constexpr std::string_view audio_settings_path = "config/audio.json";
inline constexpr std::uint32_t most_voices = 256;

struct BusEffect {
  enum class Type : std::uint8_t { low_pass, high_pass, echo, compressor, reverb };

  Type type = Type::low_pass;
  float frequency = 1000;
  float delay = 0.25F;
  float feedback = 0.3F;
  float wet = 0.5F;
  float threshold = 0.25F;
  float ratio = 4;
  float decay = 1.5F;
  float damping = 0.3F;
};

struct Bus {
  std::string name;
  std::size_t parent = 0;  ///< Comes before it. The master, which is first, is its own.
  float volume = 1;
  bool pauses = true;
  std::uint32_t voices = most_voices;
  std::vector<BusEffect> effects;
};

/// By default, those of a project with no such file.
struct AudioSettings {
  std::vector<Bus> buses = {{.name = "master", .voices = 64},
                            {.name = "music", .pauses = false},
                            {.name = "effects"},
                            {.name = "ui", .pauses = false}};

  [[nodiscard]] std::optional<std::size_t> find(std::string_view bus) const;
};

Result<AudioSettings> parse_audio_settings(std::string_view text);
/// From the disk as it is now.
Result<AudioSettings> read_audio_settings(const Folder& project);

}  // namespace orrery
