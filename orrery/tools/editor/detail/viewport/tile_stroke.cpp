#include <orrery/tools/editor/detail/viewport/painting.hpp>
#include <orrery/tools/editor/detail/viewport/tile_stroke.hpp>
#include <orrery/tools/widgets/text.hpp>

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPolygonF>
#include <utility>

namespace orrery::editor::detail {

Entity TileStroke::map() const {
  const Entity chosen = bench_.selection().primary();
  return brush_.tool != TileTool::none && bench_.world().has<TileMap>(chosen) ? chosen : Entity();
}

void TileStroke::apply(Cell from, Cell to) {
  bench_.edit(brush_.label(), {brush_.request_for(map(), from, to)}, gesture_,
              [this](const Result<Value>& painted) {
                if (!painted) {
                  start_.reset();
                }
              });
}

void TileStroke::sample(Cell cell) {
  bench_.call_shown("tiles.get",
                    Value::object({{"entity", map()}, {"cell", Value::array({cell.x, cell.y})}}),
                    [this](const Result<Value>& reply) {
                      if (const Value found = reply.value_or(Value()); found["tile"].is_number()) {
                        brush_ = {brush_.tool,
                                  static_cast<std::uint32_t>(found["tile_set"].as_number()),
                                  static_cast<std::uint32_t>(found["tile"].as_number()),
                                  std::string(found["terrain"].as_string()),
                                  found["flip_x"].as_boolean(),
                                  found["flip_y"].as_boolean(),
                                  found["flip_diagonal"].as_boolean()};
                      }
                    });
}

bool TileStroke::take(QEvent& event) {
  const QEvent::Type type = event.type();
  if (!map() || type == QEvent::Leave) {
    start_.reset();
    hovered_.reset();
    return false;
  }
  if (type == QEvent::KeyPress || type == QEvent::ShortcutOverride) {
    const bool escapes = static_cast<QKeyEvent&>(event).key() == Qt::Key_Escape;
    if (escapes && type == QEvent::KeyPress && !std::exchange(start_, std::nullopt)) {
      brush_.tool = TileTool::none;
    }
    // Another command in the middle of a stroke would split its step for undo.
    return escapes || pressed();
  }
  const bool presses = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
  if (!presses && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease) {
    return false;
  }
  const auto& mouse = static_cast<QMouseEvent&>(event);
  const std::optional<Cell> before = std::exchange(
      hovered_, cell_under(bench_.world(), map(), camera_.ray(pixel_of(mouse.position()))));
  const bool is_rectangle = brush_.tool == TileTool::rectangle;
  if (type == QEvent::MouseMove) {
    if (start_ && hovered_ && hovered_ != before && !is_rectangle &&
        brush_.tool != TileTool::fill) {
      apply(before.value_or(*hovered_), *hovered_);
    }
  } else if (mouse.button() != Qt::LeftButton) {
    return pressed();
  } else if (!presses) {
    if (const std::optional<Cell> start = std::exchange(start_, std::nullopt);
        start && hovered_ && is_rectangle) {
      apply(*start, *hovered_);
    }
  } else if (hovered_ && mouse.modifiers().testFlag(Qt::ControlModifier)) {
    sample(*hovered_);
  } else if (const std::optional<Cell> cell = start_ = hovered_) {
    gesture_ = bench_.new_gesture();
    if (!is_rectangle) {
      apply(*cell, *cell);
    }
  }
  return true;
}

void TileStroke::paint(QPainter& painter, const ViewCamera& seen) const {
  if (!map() || !hovered_) {
    return;
  }
  const Cell other = brush_.tool == TileTool::rectangle ? start_.value_or(*hovered_) : *hovered_;
  QPolygonF outline;
  for (const Vec3 corner : corners_around(bench_.world(), map(), other, *hovered_)) {
    const std::optional<Vec2> pixel = seen.project(corner);
    if (!pixel) {
      return;
    }
    outline.append(point_of(*pixel));
  }
  QColor ink = brush_.tool == TileTool::erase ? QColor(240, 100, 100) : QColor(110, 168, 254);
  painter.setPen(QPen(ink, 1.5));
  ink.setAlpha(60);
  painter.setBrush(ink);
  painter.drawPolygon(outline);
  paint_caption(painter, QPointF(8, 32), qt(format_text("{}, {}", hovered_->x, hovered_->y)));
}

}  // namespace orrery::editor::detail
