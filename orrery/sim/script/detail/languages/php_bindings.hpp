#pragma once

#include <orrery/sim/script/detail/languages/language.hpp>

namespace orrery::detail {

/// The classes below src/ that come from the schema, each in its own file.
std::vector<TextFile> php_bindings(const Api& api);

}  // namespace orrery::detail
