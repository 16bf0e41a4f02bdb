#pragma once

#include <orrery/base/files/export_folder.hpp>
#include <orrery/host/pack/pack_file.hpp>
#include <orrery/host/project/project.hpp>

namespace orrery {

struct ShippedOptions {
  std::string user_folder;  ///< If empty, the game's own among the user's data.
  bool listed_packs = true;
  std::vector<std::string> more_packs;  ///< Files, which come after those that are listed.
};

struct ShippedGame {
  /// Its folder is the player's, under the game's content and then each pack's.
  Project project;
  std::shared_ptr<const AssetStore> assets;
  std::vector<std::shared_ptr<const Pack>> packs;  ///< The content packs, in order.
  bool headless = false;
  bool control = true;  ///< Whether it may be asked to open a control port.
};

/// Opens the game that was exported to `folder`, and mounts its packs. It writes nothing. A pack
/// that breaks the game's rules is an error.
Result<ShippedGame> open_shipped_game(const std::string& folder, const ShippedOptions& options);

/// The game's own content alone.
Result<std::shared_ptr<const Pack>> open_game_content(const std::string& folder);

/// The header of the content pack of `project`'s export: all that the game knows of its settings.
Value game_header(const Project& project, bool headless, bool control);

/// A name that any file system takes, and that is not hidden.
std::string as_folder_name(std::string_view text);

/// Whether it is where a shipped game writes, which no content may hide.
bool is_players_path(std::string_view path);

}  // namespace orrery
