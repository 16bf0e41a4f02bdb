#pragma once

#include <orrery/base/core/value.hpp>

#include <string>

namespace orrery {

/// What this machine offers the engine, and what is amiss: "versions", "cpu", "gpus", "display",
/// "audio",
/// "programs", "toolchains", "folders", "problems" and "healthy", and "project" unless
/// `project_path` is empty. It runs no program and writes nothing.
Value examine(const std::string& project_path);

}  // namespace orrery
