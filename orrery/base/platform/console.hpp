#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace orrery {

/// What has come on standard input, which is empty if nothing did within `patience`. Nothing once
/// the input has ended.
std::optional<std::string> read_standard_input(std::chrono::milliseconds patience);

/// Whether standard output is a pipe or a socket that nobody reads any more.
bool standard_output_closed();

}  // namespace orrery
