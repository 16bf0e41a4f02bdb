#pragma once

#include <orrery/host/sweep/detail/plan.hpp>

// How a row's values reach its run. The project's own files never change.

namespace orrery {
class Timeline;
}

namespace orrery::sweeping {

/// The project with the row's files laid over it.
Result<Project> vary_files(const Project& project, const Plan& plan, std::size_t row);
/// By commands, so that a replay has them.
Result<> vary_entities(Timeline& timeline, const Plan& plan, std::size_t row);

}  // namespace orrery::sweeping
