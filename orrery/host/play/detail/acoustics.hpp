#pragma once

#include <orrery/view/audio/surroundings.hpp>

// What a session gives the view, so that it can make sound.

namespace orrery {
class Session;
class World;
}  // namespace orrery

namespace orrery::detail {

/// As they are on disk. They must not outlive the session.
SoundFiles sound_files(const Session& session);

/// Differs once the file, or its import settings, have changed.
std::uint64_t file_stamp(const Session& session, const std::string& path);

/// The solid bodies on the path, up to three. It changes nothing in the world.
std::uint32_t count_obstacles(World& world, const SoundPath& path);

}  // namespace orrery::detail
