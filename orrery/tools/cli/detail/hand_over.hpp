#pragma once

#include <orrery/tools/cli/detail/grammar.hpp>

// A project with a C++ game has an `orrery` of its own, which knows the game's types and commands.

namespace orrery::detail {

/// If the verb needs the game, builds that program and becomes it, with the same words. It returns
/// an exit status if that fails, and nothing if this program is to carry on.
std::optional<int> hand_over(const Verb& verb, const Arguments& arguments,
                             const std::vector<std::string>& words);

/// For words that name no verb here, and may name a command of the game's. It builds nothing, and
/// returns if there is no such program.
void hand_over_unknown(const std::vector<std::string>& words);

}  // namespace orrery::detail
