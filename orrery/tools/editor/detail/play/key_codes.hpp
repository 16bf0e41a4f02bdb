#pragma once

#include <QKeyEvent>
#include <string_view>

namespace orrery::editor::detail {

/// The control of a key, by its place on the keyboard. Empty for one that games cannot bind.
std::string_view control_of(const QKeyEvent& event);
std::string_view control_of(Qt::MouseButton button);

}  // namespace orrery::editor::detail
