#pragma once

#include <orrery/base/core/result.hpp>

#include <string>
#include <vector>

namespace orrery {

inline constexpr std::string_view physics_settings_path = "config/physics.json";
inline constexpr std::string_view default_layer = "default";

/// The layers that the text of config/physics.json declares, after the default one.
Result<std::vector<std::string>> read_physics_layers(std::string_view text);

}  // namespace orrery
