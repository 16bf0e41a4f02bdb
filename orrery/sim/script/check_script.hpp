#pragma once

#include <orrery/base/core/result.hpp>

#include <optional>
#include <vector>

namespace orrery {

class Registry;
class Services;
class Value;

/// Fails as a game would if `bytes` were the file `path`, with no world. No callback runs. It needs
/// a ScriptHost and the Assets.
///
/// A sandboxed file is loaded, which checks its syntax, its top level and its default state. Any
/// other is only compiled, since it may be a tool, unless it `is_script`.
///
/// It returns warnings: a function such as `fixed_updat`, which looks like a misspelt callback.
Result<std::vector<Error>> check_script(const Registry& registry, const Services& services,
                                        std::string_view path, std::string_view bytes,
                                        bool is_script = false);

/// A warning, if the script's default for `key` is a number or a string, and `given` is not.
std::optional<Error> mistyped_state(std::string_view key, const Value& fallback,
                                    const Value& given);

/// Whether the file is a script, or something that one is built from, such as a header.
bool is_script_part(std::string_view path);

/// Whether the file is in a language that runs without trust.
bool is_sandboxed(std::string_view path);

}  // namespace orrery
