#pragma once

#include <orrery/tools/cli/detail/grammar.hpp>

namespace orrery::detail {

/// Every verb: the program's own, and then the commands by group.
std::string overview(std::span<const Verb> own, std::span<const Verb> commands);

/// The verbs that start with the word `group`; empty if there is none.
std::string group_help(std::span<const Verb> verbs, std::string_view group);

/// What the last of `words` could become. Nothing means that a file's name will do.
std::vector<std::string> completions(std::span<const Verb> verbs,
                                     std::span<const std::string> words);

/// Writes the script that makes a shell ask for completions().
Verb completion_verb();

/// The verb that `words` start with, and how many words its name took.
std::pair<const Verb*, std::size_t> find_verb(std::span<const Verb> verbs,
                                              std::span<const std::string> words);

}  // namespace orrery::detail
