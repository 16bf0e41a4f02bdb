#pragma once

#include <orrery/tools/workbench/tile_brush.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QEvent>
#include <QPainter>
#include <optional>
#include <string>

namespace orrery::editor::detail {

/// What the pointer does in the viewport while a tile tool is in hand and a tile map is selected.
class TileStroke {
 public:
  TileStroke(Workbench& bench, TileBrush& brush, const ViewCamera& camera)
      : bench_(bench), brush_(brush), camera_(camera) {}

  /// Null unless it is painting.
  [[nodiscard]] Entity map() const;
  [[nodiscard]] bool pressed() const { return start_.has_value(); }
  /// Whether the event was for it.
  bool take(QEvent& event);
  /// Marks the cells that the tool would change.
  void paint(QPainter& painter, const ViewCamera& seen) const;

 private:
  void apply(Cell from, Cell to);
  /// Takes the tile or the terrain of a cell for the brush.
  void sample(Cell cell);

  Workbench& bench_;
  TileBrush& brush_;
  const ViewCamera& camera_;
  std::optional<Cell> start_;
  std::optional<Cell> hovered_;
  std::string gesture_;
};

}  // namespace orrery::editor::detail
