#pragma once

#include <orrery/base/math/vector.hpp>
#include <orrery/tools/workbench/gizmo.hpp>
#include <orrery/tools/workbench/view_camera.hpp>

#include <QPainter>
#include <QPointF>
#include <QString>
#include <optional>
#include <string_view>

// What is painted over the viewport's picture.

namespace orrery::editor::detail {

inline constexpr float marker_radius = 11;

inline QPointF point_of(Vec2 pixel) {
  return {pixel.x, pixel.y};
}

inline Vec2 pixel_of(QPointF point) {
  return {static_cast<float>(point.x()), static_cast<float>(point.y())};
}

void paint_gizmo(QPainter& painter, const Gizmo& gizmo, const ViewCamera& camera,
                 std::optional<Grip> lit);
void paint_marker(QPainter& painter, Vec2 pixel, std::string_view icon, bool selected);
/// The world's axes as the camera sees them, in the top right corner.
void paint_compass(QPainter& painter, const ViewCamera& camera);
/// On a dark plate, whose bottom left corner is given.
void paint_caption(QPainter& painter, QPointF corner, const QString& text);

}  // namespace orrery::editor::detail
