#pragma once

#include <orrery/host/project/project.hpp>
#include <orrery/host/session/modules.hpp>

#include <optional>

namespace orrery {

struct ProjectRegistry {
  std::shared_ptr<const Registry> registry;
  std::optional<Error> fault;   ///< Why it lacks the project's components, if it does.
  std::uint64_t file_hash = 0;  ///< Of their file; 0 if there is none, or it cannot be read.
};

/// Like make_registry, with the components that the project declares now.
Result<ProjectRegistry> make_project_registry(const Project& project,
                                              std::span<const Module> extra);

}  // namespace orrery
