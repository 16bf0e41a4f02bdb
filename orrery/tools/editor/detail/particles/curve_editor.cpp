#include <orrery/base/core/shared.hpp>
#include <orrery/tools/editor/detail/particles/curve_editor.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <QColor>
#include <QLinearGradient>
#include <QMouseEvent>
#include <QPainter>
#include <QPolygon>
#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::editor::detail {
namespace {

constexpr int key_radius = 4;

QLinearGradient gradient_of(const Value& keys, const QRect& area) {
  QLinearGradient gradient(area.topLeft(), area.topRight());
  QColor plain = shade(Shade::accent);
  plain.setAlphaF(0.25F);
  gradient.setColorAt(0, plain);
  bool first = true;
  for (const ColorKey& key : from_value<SharedArray<ColorKey>>(keys).value_or({})) {
    const float brightest = std::max({key.color.r, key.color.g, key.color.b, 1.0F});
    const auto shown = [&](float light) { return std::pow(light / brightest, 1 / 2.2F); };
    const QColor color =
        QColor::fromRgbF(shown(key.color.r), shown(key.color.g), shown(key.color.b));
    gradient.setColorAt(std::exchange(first, false) ? 0 : key.at, color);
    gradient.setColorAt(key.at, color);
  }
  return gradient;
}

}  // namespace

CurveEditor::CurveEditor(const QString& name, bool grows, std::function<void(const Value&)> changed)
    : grows_(grows), changed_(std::move(changed)) {
  setAccessibleName(name);
  setToolTip(
      as_tip("From birth to death. Drag a key, click to add one, or right-click to remove one."));
  setMinimumSize(120, 84);
}

void CurveEditor::show_keys(const Value& keys) {
  if (dragged_) {
    return;
  }
  keys_.assign_range(from_value<SharedArray<Vec2>>(keys).value_or({}));
  if (keys_.empty()) {
    keys_ = {{0, 1}, {1, 1}};
  }
  top_ = grows_ ? std::floor(std::max(std::ranges::max(keys_, {}, &Vec2::y).y, 1.0F)) + 1 : 1;
  update();
}

void CurveEditor::show_colors(const Value& keys) {
  colors_ = keys;
  update();
}

QPoint CurveEditor::point_of(Vec2 key) const {
  const QRectF area = plot();
  return QPointF(area.left() + (key.x * area.width()),
                 area.bottom() - (key.y / top_ * area.height()))
      .toPoint();
}

Vec2 CurveEditor::key_at(QPoint point) const {
  const QRectF area = plot();
  const auto tidy = [](double part, double whole) {
    return static_cast<float>(std::round(std::clamp(part, 0.0, 1.0) * whole * 100) / 100);
  };
  return {tidy((point.x() - area.left()) / area.width(), 1),
          tidy((area.bottom() - point.y()) / area.height(), top_)};
}

void CurveEditor::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(rect(), shade(Shade::field));
  painter.setPen(shade(Shade::faint));
  const QRect heading = rect().adjusted(8, 2, -8, 0);
  painter.drawText(heading, Qt::AlignTop, accessibleName());
  painter.drawText(heading, Qt::AlignTop | Qt::AlignRight,
                   dragged_ ? QString::number(keys_[*dragged_].y) : QString("0 to %1").arg(top_));
  if (keys_.empty()) {
    return;
  }
  QPolygon line{point_of({0, keys_.front().y})};
  for (const Vec2 key : keys_) {
    line << point_of(key);
  }
  line << point_of({1, keys_.back().y});
  painter.setPen(Qt::NoPen);
  painter.setBrush(gradient_of(colors_, plot()));
  painter.drawPolygon(QPolygon(line) << point_of({1, 0}) << point_of({0, 0}));
  painter.setPen(QPen(shade(Shade::accent), 1.5));
  painter.drawPolyline(line);
  painter.setBrush(shade(Shade::text));
  for (const Vec2 key : keys_) {
    painter.drawEllipse(point_of(key), key_radius, key_radius);
  }
}

void CurveEditor::mousePressEvent(QMouseEvent* event) {
  auto key = std::ranges::find_if(keys_, [&](Vec2 it) {
    return (point_of(it) - event->pos()).manhattanLength() <= 3 * key_radius;
  });
  if (event->button() == Qt::RightButton && key != keys_.end() && !dragged_) {
    keys_.erase(key);
    commit();
  } else if (event->button() == Qt::LeftButton && key != keys_.end()) {
    dragged_ = key - keys_.begin();
  } else if (event->button() == Qt::LeftButton && keys_.size() < max_curve_keys) {
    const Vec2 added = key_at(event->pos());
    key = keys_.insert(std::ranges::upper_bound(keys_, added.x, {}, &Vec2::x), added);
    dragged_ = key - keys_.begin();
    commit();
  }
}

void CurveEditor::mouseMoveEvent(QMouseEvent* event) {
  if (dragged_) {
    const std::size_t at = *dragged_;
    const Vec2 key = key_at(event->pos());
    keys_[at] = {std::clamp(key.x, at > 0 ? keys_[at - 1].x : 0,
                            at + 1 < keys_.size() ? keys_[at + 1].x : 1),
                 key.y};
    commit();
  }
}

void CurveEditor::mouseReleaseEvent(QMouseEvent* /*event*/) {
  dragged_.reset();
  show_keys(to_value(SharedArray(keys_)));
}

void CurveEditor::commit() {
  update();
  changed_(to_value(SharedArray(keys_)));
}

}  // namespace orrery::editor::detail
