#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/world/reflect/type.hpp>

// A command's parameter as it is typed in a shell.

namespace orrery::detail {

/// For help: "X,Y,Z". Brackets mean that the value may be left out.
std::string shape_of(const Type& type);

/// What the type holds as text stays text, even if it looks like a number. A vector or a list may
/// be written with commas, and anything else is JSON. The command still checks the value.
Result<Value> read_parameter(const Type& type, const std::string& text);

}  // namespace orrery::detail
