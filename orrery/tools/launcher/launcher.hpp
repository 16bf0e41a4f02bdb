#pragma once

#include <string_view>
#include <vector>

namespace orrery::editor {

/// The main function of orrery-launcher.
int run_launcher(const std::vector<std::string_view>& arguments);

}  // namespace orrery::editor
