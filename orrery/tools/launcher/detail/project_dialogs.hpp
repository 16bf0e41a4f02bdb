#pragma once

#include <orrery/host/project/project.hpp>

#include <QWidget>
#include <functional>
#include <string>

namespace orrery::editor::detail {

/// Asks for a name, a place and a template, and makes the project.
void ask_for_new_project(QWidget& parent, std::function<void(const std::string& path)> made);

/// `chosen` is called whether or not trust was granted, unless the user cancels.
void ask_for_trust(QWidget& parent, const Project& project, const std::function<void()>& chosen);

/// Shows what a migration would change in each file, and offers to make it.
void preview_upgrade(QWidget& parent, const std::string& path, std::function<void()> upgraded);

}  // namespace orrery::editor::detail
