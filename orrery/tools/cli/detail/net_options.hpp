#pragma once

#include <orrery/tools/cli/detail/grammar.hpp>

namespace orrery::detail {

/// Adds --host, --join and those that go with them.
std::vector<Option> with_net_options(std::vector<Option> options);
/// Fails for one that is given without the role that it is for.
Result<NetOptions> net_options_of(const Arguments& arguments);

}  // namespace orrery::detail
