#pragma once

#include <string>

namespace orrery {

/// The folder of the running program, where its helpers are too.
std::string executable_folder();

/// Orrery's folder among the user's caches, which need not exist yet. Empty if there is no home.
std::string user_cache_folder();

/// Empty if it is not set.
std::string environment_variable(const char* name);

}  // namespace orrery
