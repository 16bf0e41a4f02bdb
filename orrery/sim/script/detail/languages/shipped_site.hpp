#pragma once

#include <orrery/sim/script/detail/languages/language.hpp>

// Where an exported game has what shipping.hpp lists. Paths start at the game's folder.

namespace orrery::detail {

std::string shipped_sdk_folder(const Language& language);
std::string shipped_build_folder(const Language& language, std::string_view top_folder);
std::string bundled_runtime(const Language& language);

/// `version` is that of the toolchain that made the build.
std::string runtime_requirement(const Language& language, std::string_view version);

/// All of a toolchain that running needs: the game's own runtime, or else the machine's.
Result<Toolchain> find_runtime(const Language& language, const std::string& game_folder,
                               const Tools& tools);

}  // namespace orrery::detail
