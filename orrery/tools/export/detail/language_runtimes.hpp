#pragma once

#include <orrery/sim/script/shipping.hpp>
#include <orrery/tools/bundle/bundle.hpp>

namespace orrery::detail {

/// Copies as much of the installation that made a build as running it needs, to where the game in
/// `folder` will look for it.
Result<> add_language_runtime(Bundle& bundle, const ShippedBuild& build, const std::string& folder);

}  // namespace orrery::detail
