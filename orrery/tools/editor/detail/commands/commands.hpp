#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QMenu>
#include <QString>
#include <functional>
#include <string>
#include <string_view>

// What the menus do, apart from what belongs to one panel.

namespace orrery::editor::detail {

void add_scene_actions(Desk& desk);
void add_entity_actions(Desk& desk);
void add_prefab_actions(Desk& desk);
void add_play_actions(Desk& desk);
void add_debug_actions(Desk& desk);
void add_export_action(Desk& desk);

/// What is made goes under the selection if `as_child`, and otherwise where the viewport looks.
void fill_create_menu(Desk& desk, QMenu& menu, bool as_child);
/// As drop_request has it, and selects the result.
void place_asset(Workbench& bench, std::string_view path, const Placing& placing);
/// To the nearest centimetre.
Vec3 tidy_position(Vec3 position);

/// Saves the current scene. If its file has changed meanwhile, the user chooses.
void save_scene(Desk& desk);
/// Asks first if it is unsaved.
void close_scene(Desk& desk, const std::string& path);
/// Calls `leave` once all is saved, or the user has given it up.
void confirm_leaving(Desk& desk, std::function<void()> leave);
void set_start_scene(Desk& desk, const std::string& path);

/// A scene or a prefab opens in the editor, a material in its panel, a source shows its import
/// settings, and other text opens in the user's own editor, at `line`.
void open_file(Desk& desk, const std::string& path, int line = 0);

/// `path` is in the project, or absolute.
Result<> show_replay(Desk& desk, const std::string& path);

/// Refuses a name in use.
Result<> check_new_file(const Desk& desk, const std::string& path);
/// Asks where to put a new file. It adds the suggestion's extension, and refuses a name in use.
void ask_for_new_file(Desk& desk, const QString& title, const std::string& suggestion,
                      std::function<Result<>(const std::string& path)> make);
/// A script with each of the usual callbacks, in a language that the user chooses.
void ask_for_new_script(Desk& desk, const std::string& suggestion,
                        std::function<void(const std::string& path)> made);
/// A call whose failure a dialog shows.
Result<> call_for_dialog(Desk& desk, std::string_view method, std::initializer_list<Member> params);

}  // namespace orrery::editor::detail
