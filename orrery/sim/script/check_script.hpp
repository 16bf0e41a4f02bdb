#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/sim/script/script_host.hpp>

namespace orrery {

/// Loads a script's text in a sandbox of its own, with no world, and fails as a game would: on its
/// syntax, its top level, its default state, or its not returning a table. No callback runs. `text`
/// is the file's bytes, and `path` is for errors.
///
/// It returns warnings: a function such as `fixed_updat`, which looks like a misspelt callback.
Result<std::vector<Error>> check_script(std::string_view path, std::string_view text,
                                        const ScriptLimits& limits = {});

}  // namespace orrery
