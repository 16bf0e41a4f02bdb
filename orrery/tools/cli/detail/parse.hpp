#pragma once

#include <orrery/tools/cli/detail/grammar.hpp>

namespace orrery::detail {

/// Reads the words that follow a verb's name. In place of arguments it gives an exit status, once
/// it has written the help that was asked for, or what is wrong. `relatives` lists the verbs that
/// start with this one.
std::expected<Arguments, int> parse_arguments(const Verb& verb, std::span<const std::string> words,
                                              const std::string& relatives);

}  // namespace orrery::detail
