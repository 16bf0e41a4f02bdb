#pragma once

#include <orrery/host/pack/export_settings.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/sim/script/shipping.hpp>

namespace orrery::detail {

struct GameContent {
  Value listing;  ///< For each entry: {"path", "form", "size", "sha256"}.
  std::vector<ShippedBuild> builds;
  std::vector<std::string> sandboxed;  ///< The names of the other languages in use.
  std::vector<std::string> unused;     ///< The assets that were left out.
  std::vector<Error> warnings;
};

/// Finds what the game uses, checks it, builds its scripts, and writes the pack at `path`. `code`
/// is further source files of the project's, which are not shipped but may name assets.
Result<GameContent> write_content(const Session& session, const ExportTarget& target,
                                  std::span<const std::string> code, const Value& header,
                                  const std::string& path);

}  // namespace orrery::detail
