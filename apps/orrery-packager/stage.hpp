#pragma once

#include <orrery/base/core/result.hpp>

#include <string>

namespace orrery {

/// Makes `folder`, which has the C++ SDK already, a whole installation that can be moved anywhere.
/// `programs` is the bin/ of a build of `checkout`.
Result<> stage_installation(const std::string& checkout, const std::string& programs,
                            const std::string& folder);

/// Likewise the folder orrery/ of a wheel, with the engine in its _engine/.
Result<> stage_python_package(const std::string& checkout, const std::string& programs,
                              const std::string& folder);

}  // namespace orrery
