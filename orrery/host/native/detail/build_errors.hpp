#pragma once

#include <orrery/base/core/result.hpp>

namespace orrery::detail {

/// The first fault in what CMake, a compiler or a linker printed, with its place in the project.
Error build_error(std::string_view project, std::string_view output);

}  // namespace orrery::detail
