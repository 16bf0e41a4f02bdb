#pragma once

#include <orrery/host/cook/settings.hpp>
#include <orrery/tools/import/detail/sources.hpp>

namespace orrery::detail {

/// WAV, Ogg or FLAC, told apart by content.
Result<SoundAsset> cook_sound(Sources& sources, const SoundSettings& settings);

}  // namespace orrery::detail
