#pragma once

#include <string_view>

namespace orrery {

/// The engine's version, as "major.minor.patch".
std::string_view engine_version();

}  // namespace orrery
