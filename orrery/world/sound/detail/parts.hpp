#pragma once

#include <orrery/base/core/result.hpp>

namespace orrery {
class Registry;
class WorldView;
}  // namespace orrery

namespace orrery::detail {

/// Whether the project has such a bus. While config/audio.json has a fault, any name will do.
Result<> check_bus(const WorldView& world, std::string_view name);

void register_audio_components(Registry& registry);
void register_cues(Registry& registry);
void register_volumes(Registry& registry);

}  // namespace orrery::detail
