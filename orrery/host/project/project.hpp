#pragma once

#include <orrery/base/files/folder.hpp>

#include <cstdint>
#include <optional>

namespace orrery {

namespace detail {
class WriteLock;
}

/// When a process takes the project's lock. Without the lock it cannot change a source file.
enum class Locking : std::uint8_t {
  never,  ///< It is read-only.
  /// It holds none, and may change a source while nobody else does: for what only plays or checks.
  passing,
  on_first_write,
  at_once,  ///< If somebody else has it, it is read-only from then on.
};

/// A game's folder, and what its settings said when it was opened. Copies share the lock, which
/// ends with the last copy of `folder`.
struct Project {
  Folder folder;  ///< With the project's mounts. It refuses the writes that are not allowed.
  std::string id;
  std::string name;
  std::string start_scene;
  std::string tests_folder;
  std::uint32_t tick_rate = 0;
  std::vector<Error> warnings;  ///< What is amiss in the settings, and did not stop the opening.
  bool newer = false;           ///< It is from a later engine, so nothing in it is written.
  bool uses_cache = true;
  std::shared_ptr<detail::WriteLock> lock;  ///< A shipped game has none.
  /// Where a shipped game is installed. Its `folder` is then the player's own, with the game's
  /// content laid over it.
  std::string game_folder;

  [[nodiscard]] bool shipped() const { return !game_folder.empty(); }

  /// Why a change to a source would be refused now. It takes no lock.
  [[nodiscard]] std::optional<Error> read_only() const;

  // Each of these can be deleted at any time.

  /// Empty if no cache is to be read or written.
  [[nodiscard]] std::string cache_folder() const;
  [[nodiscard]] std::string temp_folder() const;
  /// Empty if no log is to be written.
  [[nodiscard]] std::string logs_folder() const;
};

/// A folder that has scenes/main.scene needs no project.engine. Old files are migrated in memory.
/// Unless it is read-only, it also clears away what a killed save has left.
Result<Project> open_project(const std::string& path, Locking locking = Locking::passing);

/// Likewise, but a settings file that cannot be read counts as empty, and gives a warning. It is
/// for checking and mending such a project.
Result<Project> open_damaged_project(const std::string& path, Locking locking = Locking::passing);

/// The path of a file that remembers something of the player's. In a project it is among this
/// machine's state, and in a shipped game at the top of the player's folder.
std::string players_file(const Folder& folder, std::string_view name);

/// The error for a change to a shipped game's content.
Error shipped_refusal();

std::vector<std::string_view> template_names();
/// Makes a project from one of the templates, in a folder that is empty or does not exist.
Result<Project> create_project(const std::string& path, std::string_view template_name);

}  // namespace orrery
