#pragma once

#include <orrery/tools/workbench/preferences.hpp>

#include <cstdint>
#include <string_view>

class QColor;
class QFont;
class QIcon;
class QPainter;
class QRectF;

namespace orrery::editor {

/// A colour by its purpose. Each theme has its own.
enum class Shade : std::uint8_t {
  window,  ///< Behind and between the panels.
  panel,
  field,   ///< Of what can be typed in.
  raised,  ///< Of buttons and headings.
  hover,
  border,
  text,
  faint,
  accent,
  selection,
  good,
  warning,
  danger,
};

QColor shade(Shade which);

/// Also for the widgets that are already there.
void apply_theme(Theme theme);

QFont code_font();
QFont strong_font();

/// One of Lucide's, by its name in icons/. It is sharp at any scale, and follows the theme.
QIcon icon_named(std::string_view name, Shade ink = Shade::text);
void paint_icon(QPainter& painter, const QRectF& place, std::string_view name, const QColor& ink);

}  // namespace orrery::editor
