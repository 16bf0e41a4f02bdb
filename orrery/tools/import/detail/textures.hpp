#pragma once

#include <orrery/host/cook/settings.hpp>
#include <orrery/tools/import/detail/sources.hpp>

namespace orrery::detail {

/// The format is told by content, not by the name.
Result<TextureAsset> cook_texture(Sources& sources, const TextureSettings& settings);

}  // namespace orrery::detail
