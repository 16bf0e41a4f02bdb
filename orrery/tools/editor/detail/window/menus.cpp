#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/chooser.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/window/menus.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QAction>
#include <QMenu>
#include <QSize>
#include <QSizePolicy>
#include <QString>
#include <QToolButton>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {
namespace {

void open_palette(Desk& desk) {
  open_chooser(desk.window, "Search commands", [&desk](const QString& search) {
    std::vector<Choice> choices;
    for (const Actions::Entry& entry : desk.actions.entries()) {
      QAction* action = entry.action;
      if (action->isEnabled() && has_words(action->text() + ' ' + qt(entry.id), search)) {
        choices.push_back(
            {action->text(), action->shortcut().toString(),
             action->icon().isNull() ? icon_named("dot", Shade::faint) : action->icon(),
             [action] { action->trigger(); }});
      }
    }
    return choices;
  });
}

}  // namespace

void fill_menu_bar(Desk& desk, QMenuBar& bar, std::span<const std::string> panel_actions) {
  Actions& actions = desk.actions;
  actions.add({"window.palette", "Command Palette", "command", "Ctrl+Shift+P"},
              [&desk] { open_palette(desk); });
  actions.add({"window.quit", "Close the Editor", "log-out", "Ctrl+Q"},
              [&desk] { desk.window.close(); });
  bar.setAccessibleName("Menus");
  const auto add_menu = [&](const QString& title, std::initializer_list<std::string_view> ids) {
    QMenu* menu = bar.addMenu(title);
    menu->setAccessibleName(QString(title).remove('&') + " menu");
    actions.add_to(*menu, ids);
    return menu;
  };
  add_menu("&File",
           {"scene.new", "scene.open", "asset.import", "", "scene.save", "scene.save_as",
            "scene.save_all", "scene.reload", "", "scene.set_start", "panel.project", "panel.input",
            "", "project.export", "shape.export", "", "scene.close", "window.quit"});
  add_menu("&Edit", {"edit.undo", "edit.redo", "", "entity.cut", "entity.copy", "entity.paste",
                     "entity.duplicate", "entity.rename", "entity.reparent", "entity.delete", "",
                     "entity.find", "entity.deselect", "", "window.palette", "panel.preferences"});
  QMenu* entity = add_menu("E&ntity", {});
  fill_create_menu(desk, *entity, false);
  actions.add_to(*entity, {"", "entity.add_component", "entity.add_script", "", "prefab.save",
                           "prefab.open", "prefab.apply", "prefab.revert", "prefab.unpack"});
  add_menu("&View", {"tool.select",
                     "tool.move",
                     "tool.rotate",
                     "tool.scale",
                     "tool.local",
                     "tool.snap",
                     "",
                     "shape.objects",
                     "shape.vertices",
                     "shape.edges",
                     "shape.faces",
                     "shape.select_all",
                     "",
                     "view.frame",
                     "view.camera",
                     "view.front",
                     "view.right",
                     "view.top",
                     "",
                     "view.2d",
                     "view.orthographic",
                     "view.grid",
                     "view.markers",
                     "view.interface",
                     "view.stats"});
  add_menu("&Play", {"play.start", "play.pause", "play.step", "play.back", "play.stop", "",
                     "play.in_viewport", "play.in_window", "play.standalone", "", "play.players",
                     "play.figures", "", "play.apply", "play.open_replay", "play.save_replay",
                     "play.save_scenario"});
  add_menu("&Debug", {"debug.open", "debug.toggle", "debug.clear", "", "debug.continue",
                      "debug.over", "debug.into", "debug.out", "debug.back"});
  QMenu* window = add_menu("&Window", {});
  for (const std::string& id : panel_actions) {
    actions.add_to(*window, {id});
  }
  actions.add_to(*window, {"", "window.reset_layout"});
}

QWidget* make_top_bar(Desk& desk, QWidget* scene_tabs) {
  const Actions& actions = desk.actions;
  QToolButton* modes = menu_button("chevron-down", "Where to play", [&actions](QMenu& menu) {
    actions.add_to(menu,
                   {"play.in_viewport", "play.in_window", "play.standalone", "", "play.players"});
  });
  QWidget* transport =
      row_of({action_button(actions["play.start"]), modes, action_button(actions["play.pause"]),
              action_button(actions["play.stop"])});
  QWidget* right =
      row_of({nullptr, action_button(actions["edit.undo"]), action_button(actions["edit.redo"]),
              action_button(actions["scene.save"]), action_button(actions["window.palette"])});
  right->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  for (QToolButton* button : transport->findChildren<QToolButton*>()) {
    button->setIconSize(button == modes ? QSize(12, 20) : QSize(20, 20));
  }
  return strip_of(row_of({scene_tabs, transport, right}, 4));
}

}  // namespace orrery::editor::detail
