#pragma once

#include <orrery/host/replay/divergence.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/opening.hpp>

// What `orrery run` and an exported game have in common.

namespace orrery::detail {

std::vector<Option> run_options();

/// Plays as the arguments say, writes the result, and returns the exit status.
int run_opened(const Arguments& arguments, const Result<Opened>& opened);

int report_divergence(const Arguments& arguments, const Divergence& divergence);

}  // namespace orrery::detail
