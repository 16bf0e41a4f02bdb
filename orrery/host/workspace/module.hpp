#pragma once

namespace orrery {

class Registry;

/// The commands on a project's files: file.* and project.check.
void register_workspace(Registry& registry);

}  // namespace orrery
