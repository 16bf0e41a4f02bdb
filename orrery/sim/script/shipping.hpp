#pragma once

#include <orrery/base/core/result.hpp>

#include <vector>

// An exported game has its builds already, and no toolchain. In its folder:
//
//     scripts/LANGUAGE/sdk/         the bindings
//     scripts/LANGUAGE/HASH/        the build of the top folder whose name has that hash
//     runtimes/LANGUAGE/bin/NAME    the language's runtime, if it is bundled

namespace orrery {

class Registry;
class Services;

/// Paths "in the game" start at its folder.
struct ShippedBuild {
  std::string language;
  std::string version;               ///< Of the toolchain.
  std::vector<std::string> sources;  ///< In the project.
  /// Each file that running it needs: where it is now, and its path in the game.
  std::vector<std::pair<std::string, std::string>> files;
  std::string sdk;  ///< In the game.

  // These are empty for native code.
  std::string runtime;          ///< The program that runs it here.
  std::string bundled_runtime;  ///< Where the game looks for that, before it looks along PATH.
  std::string requirement;      ///< For a player: "Python 3.12 or later, as python3 on the PATH".
};

/// Builds the script at `path`, which needs a host, with all that is built with it. It needs a
/// ScriptHost and the Assets, and the files stay for as long as those do.
Result<ShippedBuild> build_for_shipping(const Registry& registry, const Services& services,
                                        std::string_view path);

/// Of the interpreter of a sandboxed language.
std::string sandbox_version(std::string_view language);

}  // namespace orrery
