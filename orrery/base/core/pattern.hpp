#pragma once

#include <string_view>

namespace orrery {

/// Whether the whole of `text` is `pattern`, in which * stands for any run of characters.
bool matches_pattern(std::string_view text, std::string_view pattern);

}  // namespace orrery
