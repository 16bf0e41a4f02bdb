#pragma once

#include <orrery/base/core/result.hpp>

#include <vector>

namespace orrery::detail {

/// The files that the folder's order.json names, in its order; none if it has no such file. A pack
/// that is there and is not named gives a warning.
Result<std::vector<std::string>> read_pack_order(const std::string& folder,
                                                 std::vector<Error>& warnings);

}  // namespace orrery::detail
