#pragma once

#include <string>
#include <string_view>

namespace orrery {

// In an exported game's folder.
inline constexpr std::string_view game_program = "game";
inline constexpr std::string_view game_content = "content.pack";
inline constexpr std::string_view game_manifest = "manifest.json";
inline constexpr std::string_view game_libraries = "lib";
/// Also in the player's folder.
inline constexpr std::string_view game_packs = "packs";

/// Whether an exported game is in it. One that lies inside a project is no part of that project.
bool is_export_folder(const std::string& path);

}  // namespace orrery
