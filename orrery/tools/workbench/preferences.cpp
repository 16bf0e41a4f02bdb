#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/hardware.hpp>
#include <orrery/base/platform/machine.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::editor {
namespace {

constexpr std::string_view preferences_kind = "editor";

Result<Resource> read_preferences_file(const std::string& path) {
  if (!is_file(path)) {
    return Resource{.body = Value::object()};
  }
  return read_file(path).and_then(
      [](const std::string& text) { return parse_resource(text, preferences_kind, 1); });
}

/// Words, of which one in quotes may have spaces.
std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char letter : text) {
    if (quote != 0 ? letter == quote : letter == '"' || letter == '\'') {
      quote = quote != 0 ? '\0' : letter;
    } else if (letter == ' ' && quote == 0) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  std::erase(words, "");
  return words;
}

std::string_view installed_editor() {
  constexpr std::string_view known[] = {"code --goto {file}:{line}", "codium --goto {file}:{line}",
                                        "zed {file}:{line}",         "subl {file}:{line}",
                                        "kate --line {line} {file}", "gedit +{line} {file}",
                                        "gvim +{line} {file}"};
  const std::string folders = environment_variable("PATH");
  for (const std::string_view command : known) {
    for (const auto folder : std::views::split(folders, ':')) {
      if (is_program(format_text("{}/{}", std::string_view(folder),
                                 command.substr(0, command.find(' '))))) {
        return command;
      }
    }
  }
  return "xdg-open {file}";
}

}  // namespace

std::optional<Quality> Preferences::fixed_quality() const {
  return quality == ViewQuality::automatic
             ? std::nullopt
             : std::optional(static_cast<Quality>(std::to_underlying(quality) - 1));
}

void describe(Describer<Theme>& type) {
  type.name("Theme", "");
  type.values({"dark", "light"});
}

void describe(Describer<ViewQuality>& type) {
  type.name("ViewQuality", "");
  type.values({"automatic", "compatibility", "low", "balanced", "high", "ultra"});
}

void describe(Describer<SharingMode>& type) {
  type.name("SharingMode", "");
  type.values({"project", "rollback", "server"});
}

void describe(Describer<SeveralPlayers>& type) {
  using Self = SeveralPlayers;
  type.name("SeveralPlayers", "How Play starts a game over a network.");
  type.field("players", &Self::players, "Each is a process. With 1, there is no network.")
      .range(1, 16);
  type.field("mode", &Self::mode, "With `project`, what config/network.json says.");
  type.field("figures", &Self::figures, "Each game shows those of its links.");
  type.field("link", &Self::link, "A bad link, to be acted out between each guest and the host.");
}

void describe(Describer<Preferences>& type) {
  using P = Preferences;
  type.name("Preferences", "How one user has the editor.");
  type.field("theme", &P::theme, "The colours of the editor and the launcher.");
  type.field("interface_scale", &P::interface_scale,
             "Times the desktop's own scale, from the next start.")
      .range(0.5, 3);
  type.field("quality", &P::quality, "The renderer's tier, in the viewport and in play.");
  type.field("script_editor", &P::script_editor,
             "A command such as 'code --goto {file}:{line}'. If empty, one that is installed.");
  type.field("autosave_after", &P::autosave_after,
             "How long after an edit a copy is kept for recovery.")
      .unit("s")
      .range(0, 3600);
  type.field("undo_memory", &P::undo_memory, "For each scene, from the next start.")
      .unit("MB")
      .range(1, 65536);
  type.field("move_snap", &P::move_snap, "The step of a move that snaps.").unit("m").above(0);
  type.field("rotate_snap", &P::rotate_snap, "That of a turn.").unit("rad").above(0);
  type.field("scale_snap", &P::scale_snap, "That of a change of scale.").above(0);
  type.field("fly_speed", &P::fly_speed, "In the viewport, with the right button held.")
      .unit("m/s")
      .above(0);
  type.field("play_mode", &P::play_mode, "Where the Play button runs the game.");
  type.field("game_frame_rate", &P::game_frame_rate,
             "The most for a game that plays in the editor.")
      .unit("1/s")
      .range(1, 1000);
  type.field("hang_time", &P::hang_time,
             "A game that stands still for this long is ended. Use 0 with a native debugger.")
      .unit("s")
      .range(0, 3600);
  type.field("several_players", &P::several_players, "How Play starts a game over a network.");
  type.field("shortcuts", &P::shortcuts, "Those that differ from the defaults, by action.");
}

std::string user_file(std::string_view name) {
  const std::string folder = user_config_folder();
  return folder.empty() ? folder : format_text("{}/{}", folder, name);
}

Result<Preferences> load_preferences() {
  const std::string path = user_file("editor.json");
  const Result<Preferences> loaded = read_preferences_file(path).and_then([](const Resource& file) {
    Value known = Value::object();
    for (const auto& [key, value] : file.body.members()) {
      if (type_of<Preferences>().find_field(key.view()) != nullptr) {
        known.set(key.view(), value);
      }
    }
    return from_value<Preferences>(known);
  });
  return loaded ? loaded : fail(loaded.error()).in_file(path);
}

Result<> save_preferences(const Preferences& preferences) {
  const std::string path = user_file("editor.json");
  if (!load_preferences()) {
    ORRERY_TRY(write_file(path + ".broken", read_file(path).value_or("")));
  }
  Resource file = read_preferences_file(path).value_or(Resource{.body = Value::object()});
  for (const Value fields = to_value(preferences); const auto& [key, value] : fields.members()) {
    file.body.set(key.view(), value);
  }
  return write_file(path, write_resource(file, preferences_kind, 1));
}

std::vector<std::string> script_editor_command(const Preferences& preferences,
                                               const std::string& file, int line) {
  std::vector<std::string> words = split_words(preferences.script_editor.view());
  words = words.empty() ? split_words(installed_editor()) : words;
  bool names_file = false;
  for (std::string& word : words) {
    // The line first, since a file's name may have anything in it.
    if (const std::size_t at = word.find("{line}"); at != std::string::npos) {
      word.replace(at, 6, std::to_string(std::max(line, 1)));
    }
    if (const std::size_t at = word.find("{file}"); at != std::string::npos) {
      word.replace(at, 6, file);
      names_file = true;
    }
  }
  if (!names_file) {
    words.push_back(file);
  }
  return words;
}

}  // namespace orrery::editor
