#pragma once

#include <orrery/tools/cli/detail/arguments.hpp>

namespace orrery::detail {

/// Results go to standard output, and errors to standard error. With --json, standard output has
/// one document either way. Both return the exit status.
int report(const Arguments& arguments, const Result<Value>& result);
/// `more` has members to put beside "error".
int report_failure(const Arguments& arguments, const Error& error, const Value& more = {});

}  // namespace orrery::detail
