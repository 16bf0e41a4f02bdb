#include <orrery/tools/editor/detail/streaming/cell_map.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

namespace orrery::editor::detail {

QColor color_of_cell(CellState state) {
  switch (state) {
    case CellState::waiting:
      return shade(Shade::accent);
    case CellState::over_budget:
      return shade(Shade::warning);
    case CellState::loaded:
      return shade(Shade::good);
    case CellState::failed:
      return shade(Shade::danger);
    default:
      return shade(Shade::hover);
  }
}

CellMap::CellMap(std::function<void(CellPlace)> picked) : picked_(std::move(picked)) {
  setAccessibleName("Cell map");
  setMinimumSize(120, 120);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CellMap::show_world(const WorldView& world, std::optional<ActiveGrid> grid) {
  grid_ = std::move(grid);
  places_.clear();
  anchors_.clear();
  extent_ = {};
  update();
  if (!grid_) {
    return;
  }
  const CellIndex& index = *grid_->index;
  for (const CellEntry& cell : index.cells) {
    places_.insert(cell.place());
  }
  for (const CellRecord& cell : grid_->state.cells) {
    places_.insert(cell.place);
  }
  for (const CellPlace place : places_) {
    extent_ |= QRectF(place.column, place.row, 1, 1);
  }
  Query<const CellAnchor, const WorldTransform>(world).each([&](const CellAnchor& anchor,
                                                                const WorldTransform& placed) {
    if (is_finite(placed.matrix.origin)) {
      anchors_.push_back({index.flatten(placed.matrix.origin) * (1 / index.size), anchor.reach});
    }
  });
}

void CellMap::show_stale(std::set<CellPlace> stale) {
  stale_ = std::move(stale);
  update();
}

qreal CellMap::cell_side() const {
  return std::min((width() - 12) / std::max(extent_.width(), 1.0),
                  (height() - 12) / std::max(extent_.height(), 1.0));
}

QPointF CellMap::point_of(Vec2 cells) const {
  // From above, +Z comes down the picture. In 2D, +Y goes up it.
  const qreal down = grid_ && grid_->index->plane == CellPlane::xy ? -1 : 1;
  const QPointF from_middle = (QPointF(cells.x, cells.y) - extent_.center()) * cell_side();
  return QRectF(rect()).center() + QPointF(from_middle.x(), from_middle.y() * down);
}

QRectF CellMap::area_of(CellPlace place) const {
  const Vec2 corner{static_cast<float>(place.column), static_cast<float>(place.row)};
  return QRectF(point_of(corner), point_of(corner + Vec2{1, 1})).normalized();
}

void CellMap::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), shade(Shade::field));
  if (!grid_) {
    return;
  }
  painter.setRenderHint(QPainter::Antialiasing);
  const qreal side = cell_side();
  const qreal gap = std::min(side / 16, 1.0);
  for (const CellPlace place : places_) {
    const CellRecord* cell = grid_->state.find(place);
    const QRectF area = area_of(place).adjusted(gap, gap, -gap, -gap);
    painter.fillRect(area, color_of_cell(cell != nullptr ? cell->state : CellState::unloaded));
    if (stale_.contains(place)) {
      painter.fillRect(area, QBrush(shade(Shade::warning), Qt::BDiagPattern));
    }
    if (cell != nullptr && cell->kept_bytes() > 0) {
      painter.fillRect(QRectF(area.topLeft(), area.size() / 4), shade(Shade::text));
    }
    if (place == chosen_ || (cell != nullptr && cell->pinned)) {
      painter.setPen(QPen(shade(Shade::text), 2, place == chosen_ ? Qt::SolidLine : Qt::DotLine));
      painter.drawRect(area);
    }
  }
  for (const auto& [at, reach] : anchors_) {
    const auto ring = [&](float metres, Qt::PenStyle style) {
      const qreal radius = side * metres * reach / grid_->index->size;
      painter.setPen(QPen(shade(Shade::text), 1, style));
      // Dashes take a time that grows with the length.
      if (radius < 4 * (width() + height())) {
        painter.drawEllipse(point_of(at), radius, radius);
      }
    };
    painter.setBrush(Qt::NoBrush);
    ring(grid_->settings.load_radius, Qt::SolidLine);
    ring(grid_->settings.unload_radius, Qt::DashLine);
    painter.setBrush(shade(Shade::text));
    painter.drawEllipse(point_of(at), 3, 3);
  }
}

void CellMap::mousePressEvent(QMouseEvent* event) {
  const auto found = std::ranges::find_if(
      places_, [&](CellPlace place) { return area_of(place).contains(event->position()); });
  if (found != places_.end()) {
    const CellPlace place = *found;
    chosen_ = place;
    update();
    picked_(place);
  }
}

}  // namespace orrery::editor::detail
