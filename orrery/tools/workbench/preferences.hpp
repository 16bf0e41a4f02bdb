#pragma once

#include <orrery/host/runtime/game_process.hpp>
#include <orrery/view/quality/quality.hpp>
#include <orrery/world/reflect/describe.hpp>

namespace orrery::editor {

enum class Theme : std::uint8_t { dark, light };
enum class ViewQuality : std::uint8_t { automatic, compatibility, low, balanced, high, ultra };
enum class SharingMode : std::uint8_t { project, rollback, server };

/// How Play starts a game over a network.
struct SeveralPlayers {
  std::uint32_t players = 1;
  SharingMode mode = SharingMode::project;
  bool figures = false;
  transport::LinkConditions link;
};

/// How one user has the editor, in every project. preferences.cpp documents each field.
struct Preferences {
  Theme theme = Theme::dark;
  float interface_scale = 1;
  ViewQuality quality = ViewQuality::automatic;
  SharedString script_editor;
  float autosave_after = 2;
  std::uint32_t undo_memory = 256;
  float move_snap = 0.5F;
  float rotate_snap = math::pi_f / 12;
  float scale_snap = 0.25F;
  float fly_speed = 6;
  PlayMode play_mode = PlayMode::viewport;
  std::uint32_t game_frame_rate = 60;
  float hang_time = 15;
  SeveralPlayers several_players;
  Value shortcuts = Value::object();

  [[nodiscard]] std::optional<Quality> fixed_quality() const;
};

void describe(Describer<Theme>& type);
void describe(Describer<ViewQuality>& type);
void describe(Describer<SharingMode>& type);
void describe(Describer<SeveralPlayers>& type);
void describe(Describer<Preferences>& type);

/// A file among the user's settings. Empty if there is no home.
std::string user_file(std::string_view name);

/// With no file, the defaults.
Result<Preferences> load_preferences();
/// It keeps what a later version wrote. A file that does not parse is kept as editor.json.broken.
Result<> save_preferences(const Preferences& preferences);

/// The program and arguments that open `file`, which is absolute. No shell is involved.
std::vector<std::string> script_editor_command(const Preferences& preferences,
                                               const std::string& file, int line);

}  // namespace orrery::editor
