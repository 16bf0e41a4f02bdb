#pragma once

#include <orrery/tools/import/detail/sources.hpp>

namespace orrery::tiled {

/// Of a map or a tile set, in XML or in JSON.
Result<TextAsset> cook(detail::Sources& sources);
Result<Value> inspect(detail::Sources& sources);

}  // namespace orrery::tiled
