#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/math/vector.hpp>

#include <QPoint>
#include <QString>
#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

namespace orrery::editor::detail {

/// A value over a particle's life. A key is dragged; a press elsewhere adds one, and the right
/// button removes one.
class CurveEditor final : public QWidget {
 public:
  /// `changed` gets the keys as a file has them. With `grows`, values may pass 1.
  CurveEditor(const QString& name, bool grows, std::function<void(const Value&)> changed);

  /// It keeps its own during a drag.
  void show_keys(const Value& keys);
  /// A color_curve, to paint under it.
  void show_colors(const Value& keys);
  [[nodiscard]] QPoint point_of(Vec2 key) const;

 private:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

  [[nodiscard]] QRect plot() const { return rect().adjusted(8, 20, -8, -8); }
  [[nodiscard]] Vec2 key_at(QPoint point) const;
  void commit();

  bool grows_;
  std::function<void(const Value&)> changed_;
  std::vector<Vec2> keys_;
  Value colors_;
  float top_ = 1;
  std::optional<std::size_t> dragged_;
};

}  // namespace orrery::editor::detail
