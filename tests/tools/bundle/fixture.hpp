#pragma once

#include <string>
#include <vector>

namespace orrery::test {

/// The path of one of the binaries that are built from samples/.
std::string sample_binary(const std::string& name);
/// The conda environment that they were built in.
std::string build_environment();

/// What a program prints when it is run with no variables. It fails the test unless it exits with
/// 0.
std::string output_of(const std::string& program, std::vector<std::string> arguments = {});

}  // namespace orrery::test
