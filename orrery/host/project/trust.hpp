#pragma once

#include <orrery/host/project/project.hpp>

// Which projects may run code that no sandbox holds. The list is in the user's config folder, by
// canonical path and project id, so nothing in a project can vouch for it.

namespace orrery {

/// Ask this before running anything of a project's outside the sandbox. `what` names it for the
/// error: "the plugin 'fog'". It reads the list afresh, so a revocation counts at once.
Result<> require_trust(const Project& project, std::string_view what);

[[nodiscard]] bool is_trusted(const Project& project);

/// Only for the user's own act, such as `orrery trust`. No command of a session may call it.
Result<> grant_trust(const Project& project);
/// The folder need not exist any more. Returns whether it was on the list.
Result<bool> revoke_trust(const std::string& path);

struct TrustedProject {
  std::string path;
  std::string id;
};

/// Sorted by path.
std::vector<TrustedProject> list_trusted();

}  // namespace orrery
