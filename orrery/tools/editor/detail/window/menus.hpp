#pragma once

#include <orrery/tools/editor/detail/panel.hpp>

#include <QMenuBar>
#include <QWidget>
#include <span>
#include <string>

namespace orrery::editor::detail {

/// Once every other action is there. It adds the command palette.
void fill_menu_bar(Desk& desk, QMenuBar& bar, std::span<const std::string> panel_actions);

/// The open scenes, and the buttons that play.
QWidget* make_top_bar(Desk& desk, QWidget* scene_tabs);

}  // namespace orrery::editor::detail
