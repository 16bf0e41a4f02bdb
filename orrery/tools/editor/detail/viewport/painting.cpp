#include <orrery/base/math/affine.hpp>
#include <orrery/base/math/quaternion.hpp>
#include <orrery/tools/editor/detail/viewport/painting.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QApplication>
#include <QChar>
#include <QColor>
#include <QFont>
#include <QPen>
#include <QPolygonF>
#include <QRect>
#include <QRectF>
#include <QSizeF>
#include <algorithm>
#include <array>
#include <span>

namespace orrery::editor::detail {
namespace {

// These lie over the scene, not the theme.
constexpr QColor plate_color(16, 18, 22, 170);
constexpr QColor lit_color(255, 214, 82);

/// A plane has the colour of the axis across it.
QColor grip_color(std::size_t grip) {
  return grip < 6 ? QColor::fromRgb(std::array{0xf2555aU, 0x86d147U, 0x4d94ffU}.at(grip % 3))
                  : QColor(235, 237, 242);
}

QPolygonF polygon_of(std::span<const Vec2> pixels) {
  QPolygonF polygon;
  for (const Vec2 pixel : pixels) {
    polygon.append(point_of(pixel));
  }
  return polygon;
}

}  // namespace

void paint_gizmo(QPainter& painter, const Gizmo& gizmo, const ViewCamera& camera,
                 std::optional<Grip> lit) {
  for (const GripShape& shape : gizmo.shapes(camera)) {
    QColor color = shape.grip == lit ? lit_color : grip_color(std::to_underlying(shape.grip));
    const QPolygonF line = polygon_of(shape.line);
    painter.setPen(QPen(QColor(0, 0, 0, 70), 4.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
    painter.setPen(QPen(color, 2.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
    painter.setPen(QPen(color, 1.2));
    color.setAlpha(shape.line.empty() ? 110 : 255);
    painter.setBrush(color);
    painter.drawPolygon(polygon_of(shape.patch));
  }
}

void paint_marker(QPainter& painter, Vec2 pixel, std::string_view icon, bool selected) {
  painter.setPen(selected ? QPen(QColor(255, 168, 48), 2) : QPen(Qt::NoPen));
  painter.setBrush(plate_color);
  painter.drawEllipse(point_of(pixel), marker_radius, marker_radius);
  paint_icon(painter, {point_of(pixel) - QPointF(7, 7), QSizeF(14, 14)}, icon,
             QColor(240, 242, 246));
}

void paint_compass(QPainter& painter, const ViewCamera& camera) {
  const QPointF middle(camera.size.x - 48, 48);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(16, 18, 22, 80));
  painter.drawEllipse(middle, 38, 38);
  const Quat to_view = inverse(camera.rotation());
  const std::array<Vec3, 3> seen{to_view * Vec3{1, 0, 0}, to_view * Vec3{0, 1, 0},
                                 to_view * Vec3{0, 0, 1}};
  std::array<std::size_t, 3> back_to_front{0, 1, 2};
  std::ranges::sort(back_to_front, {}, [&](std::size_t axis) { return seen.at(axis).z; });
  QFont font = strong_font();
  font.setPixelSize(10);
  painter.setFont(font);
  for (const std::size_t axis : back_to_front) {
    const QPointF tip = middle + (QPointF(seen.at(axis).x, -seen.at(axis).y) * 27);
    painter.setPen(QPen(grip_color(axis), 2));
    painter.setBrush(grip_color(axis));
    painter.drawLine(middle, tip);
    painter.drawEllipse(tip, 7, 7);
    painter.setPen(QColor(16, 18, 22));
    painter.drawText(QRectF(tip - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter,
                     QChar("XYZ"[axis]));
  }
}

void paint_caption(QPainter& painter, QPointF corner, const QString& text) {
  painter.setFont(QApplication::font());
  QRectF plate = painter.fontMetrics().boundingRect(QRect(), 0, text).adjusted(-8, -3, 8, 3);
  plate.moveBottomLeft(corner);
  painter.setPen(Qt::NoPen);
  painter.setBrush(plate_color);
  painter.drawRoundedRect(plate, 4, 4);
  painter.setPen(QColor(240, 242, 246));
  painter.drawText(plate.adjusted(8, 3, 0, 0), 0, text);
}

}  // namespace orrery::editor::detail
