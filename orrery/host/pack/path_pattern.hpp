#pragma once

#include <orrery/base/core/shared.hpp>

#include <string_view>

namespace orrery {

/// In a pattern, `*` stands for any part of a name, and `**` for any part of a path. A pattern that
/// matches a folder matches all that is in it.
bool matches_path(std::string_view pattern, std::string_view path);

bool matches_any(const SharedArray<SharedString>& patterns, std::string_view path);

}  // namespace orrery
