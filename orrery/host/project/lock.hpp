#pragma once

#include <orrery/host/project/project.hpp>

namespace orrery {

/// If anybody has the project's lock, in this process or another: the refusal that names them.
std::optional<Error> lock_holder(const Folder& project);

}  // namespace orrery
