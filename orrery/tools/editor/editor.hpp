#pragma once

#include <string_view>
#include <vector>

namespace orrery::editor {

/// The main function of orrery-editor, which `orrery edit` starts.
int run_editor(const std::vector<std::string_view>& arguments);

}  // namespace orrery::editor
