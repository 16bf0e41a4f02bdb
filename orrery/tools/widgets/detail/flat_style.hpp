#pragma once

#include <QStyle>

namespace orrery::editor::detail {

/// Fusion's layout, drawn flat in the theme's shades.
QStyle* make_flat_style();

}  // namespace orrery::editor::detail
