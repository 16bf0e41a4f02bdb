#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <QString>

namespace orrery::editor::detail {

/// For editor.locate: {"x", "y", "width", "height", "text", "enabled", "focused"}, in pixels of the
/// screen, with x and y at the middle. It scrolls to what it finds.
Result<Value> locate_widget(const QString& name, const QString& item);

}  // namespace orrery::editor::detail
