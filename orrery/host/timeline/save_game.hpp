#pragma once

#include <orrery/world/ecs/world_view.hpp>

namespace orrery {

/// The bytes of a saved game: the whole of a world, versioned, compressed and checksummed.
Result<std::string> encode_save_game(const Snapshot& snapshot);

/// True also for one that is damaged or newer.
bool looks_like_save_game(std::string_view bytes);

/// Makes `world` what was saved, so that it goes on with the same hashes. It is untouched if this
/// fails.
Result<> decode_save_game(std::string_view bytes, World& world);

}  // namespace orrery
