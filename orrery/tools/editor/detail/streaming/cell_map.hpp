#pragma once

#include <orrery/base/math/vector.hpp>
#include <orrery/sim/streaming/cell_index.hpp>
#include <orrery/sim/streaming/components.hpp>

#include <QColor>
#include <QRectF>
#include <QWidget>
#include <functional>
#include <optional>
#include <set>
#include <vector>

namespace orrery::editor::detail {

QColor color_of_cell(CellState state);

/// A grid from above, with the state of each cell and the reach of each anchor.
class CellMap final : public QWidget {
 public:
  explicit CellMap(std::function<void(CellPlace)> picked);

  void show_world(const WorldView& world, std::optional<ActiveGrid> grid);
  /// They are hatched.
  void show_stale(std::set<CellPlace> stale);
  [[nodiscard]] QRectF area_of(CellPlace place) const;

 private:
  struct Anchor {
    Vec2 at;  ///< In cells.
    float reach = 1;
  };

  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

  /// In pixels.
  [[nodiscard]] qreal cell_side() const;
  [[nodiscard]] QPointF point_of(Vec2 cells) const;

  std::function<void(CellPlace)> picked_;
  std::optional<ActiveGrid> grid_;
  std::set<CellPlace> places_;
  std::set<CellPlace> stale_;
  std::vector<Anchor> anchors_;
  QRectF extent_;  ///< In cells.
  std::optional<CellPlace> chosen_;
};

}  // namespace orrery::editor::detail
