#pragma once

#include <orrery/tools/bundle/bundle.hpp>
#include <orrery/tools/export/detail/content.hpp>

namespace orrery::detail {

/// Puts into `folder` the program, the helpers that this game needs, its scripts' builds, the
/// runtimes that are bundled, and all their libraries and licences. Gives whose work that is.
Result<std::vector<ThirdParty>> stage_runtime(const Session& session, const std::string& program,
                                              const ExportTarget& target,
                                              const GameContent& content, const std::string& folder,
                                              const std::string& scratch);

}  // namespace orrery::detail
