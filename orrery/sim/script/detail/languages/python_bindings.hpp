#pragma once

#include <orrery/sim/script/detail/languages/language.hpp>

namespace orrery::detail {

/// The modules of the package `orrery` that come from the schema.
std::vector<TextFile> python_bindings(const Api& api);

}  // namespace orrery::detail
