#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/host/project/project.hpp>

namespace orrery {

enum class Migrate : std::uint8_t { preview, apply };

/// Brings a project's files, and its engine.lock, to this engine's versions. The new files are
/// written to a copy and read back before any is swapped in, and the old ones are kept. If it is
/// cut short, the project still means the same, and another run finishes the work.
///
/// Returns {"changes": [{"path", "what", "diff"}], "applied"}, and "kept", the folder of the old
/// files, if it changed any.
Result<Value> migrate_project(const Folder& folder, Migrate how);

}  // namespace orrery
