#pragma once

#include <orrery/host/session/session.hpp>

namespace orrery {

/// For the project's scripts: its cache, its trust, and its config/scripts.json. If that file has a
/// fault, the setup is as without it, and `fault` is set.
ScriptSetup script_setup(const Project& project, const SessionOptions& options,
                         std::optional<Error>* fault = nullptr);

/// Writes what an outside editor needs for completion, and returns the paths that have changed.
/// An editor's own settings are written only where there are none.
/// The bindings cover the engine, `modules`, and the components that the project declares now.
Result<std::vector<std::string>> write_sdk(const Project& project,
                                           std::span<const Module> modules = {});

}  // namespace orrery
