#pragma once

#include <orrery/base/core/result.hpp>

namespace orrery {

class Session;

/// Checks the text of a scenario without running it: its form, its ticks, its scene, its actions
/// and its commands. Entities, keys of state and messages are left to a run, since they may appear
/// only then. `path` is for errors. It is safe on any thread.
Result<> validate_scenario(const Session& session, std::string_view path, std::string_view text);

}  // namespace orrery
