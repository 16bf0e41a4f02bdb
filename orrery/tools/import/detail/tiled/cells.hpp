#pragma once

#include <orrery/tools/import/detail/tiled/document.hpp>

namespace orrery::tiled {

/// The `count` global tile ids in the "data" of `holder`, which is `layer` or one of its chunks.
Result<std::vector<std::uint32_t>> read_cells(const Value& layer, const Value& holder,
                                              std::size_t count);

}  // namespace orrery::tiled
