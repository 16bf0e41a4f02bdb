#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/view/audio/surroundings.hpp>
#include <orrery/world/sound/buses.hpp>

namespace orrery {

class WorldView;

/// In words, what a world sounds like: a row for each AudioSource, and then for each recent cue,
/// the newest first. It opens the sounds, and no device.
std::vector<Value> list_sounds(const WorldView& world, const AudioSettings& settings,
                               const SoundFiles& files, Obstacles obstacles);

}  // namespace orrery
