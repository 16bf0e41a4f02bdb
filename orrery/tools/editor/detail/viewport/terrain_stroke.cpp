#include <orrery/tools/editor/detail/viewport/painting.hpp>
#include <orrery/tools/editor/detail/viewport/terrain_stroke.hpp>
#include <orrery/tools/widgets/text.hpp>

#include <QKeyEvent>
#include <QMouseEvent>
#include <utility>

namespace orrery::editor::detail {
namespace {

/// A longer jump is the pointer crossing a ridge, and leaves the ground between alone.
constexpr float most_dabs_a_move = 64;

}  // namespace

bool TerrainStroke::active() const {
  return static_cast<bool>(
      terrain_to_brush(bench_.world(), bench_.selection().primary(), brush_.tool));
}

void TerrainStroke::apply(const std::vector<Vec2>& dabs) {
  if (dabs.empty()) {
    return;
  }
  std::vector<Value> commands;
  commands.reserve(dabs.size());
  for (const Vec2 at : dabs) {
    commands.push_back(
        brush_.request_for(bench_.world(), bench_.selection().primary(), at, level_));
  }
  last_dab_ = dabs.back();
  bench_.edit(brush_.label(), std::move(commands), gesture_, [this](const Result<Value>& brushed) {
    if (!brushed) {
      last_dab_.reset();
    }
  });
}

void TerrainStroke::drag_to(Vec2 place) {
  const Vec2 start = last_dab_.value_or(place);
  const float steps = length(place - start) / brush_.spacing();
  std::vector<Vec2> dabs;
  if (steps > most_dabs_a_move) {
    dabs.push_back(place);
  } else {
    for (int step = 1; step <= static_cast<int>(steps); ++step) {
      dabs.push_back(start + (place - start) * (static_cast<float>(step) / steps));
    }
  }
  apply(dabs);
}

bool TerrainStroke::take(QEvent& event) {
  const QEvent::Type type = event.type();
  if (!active() || type == QEvent::Leave) {
    last_dab_.reset();
    hovered_.reset();
    return false;
  }
  if (type == QEvent::KeyPress || type == QEvent::ShortcutOverride) {
    const bool escapes = static_cast<QKeyEvent&>(event).key() == Qt::Key_Escape;
    if (escapes && type == QEvent::KeyPress && !std::exchange(last_dab_, std::nullopt)) {
      brush_.tool = TerrainTool::none;
    }
    // Another command in the middle of a stroke would split its step for undo.
    return escapes || pressed();
  }
  const bool presses = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
  if (!presses && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease) {
    return false;
  }
  const auto& mouse = static_cast<QMouseEvent&>(event);
  const std::optional<Vec3> point = hovered_ =
      ground_under(bench_.world(), camera_.ray(pixel_of(mouse.position())));
  if (type == QEvent::MouseMove) {
    if (pressed() && point) {
      drag_to({point->x, point->z});
    }
  } else if (mouse.button() != Qt::LeftButton) {
    return pressed();
  } else if (!presses) {
    last_dab_.reset();
  } else if (point) {
    gesture_ = bench_.new_gesture();
    level_ = point->y;
    apply({{point->x, point->z}});
  }
  return true;
}

void TerrainStroke::paint(QPainter& painter, const ViewCamera& seen) const {
  if (!active() || !hovered_) {
    return;
  }
  const Vec3 center = *hovered_;
  const auto draw_ring = [&](float radius, const QPen& pen) {
    const std::vector<Vec3> ring = ring_on_ground(bench_.world(), center, radius);
    painter.setPen(pen);
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const std::optional<Vec2> from = seen.project(ring[index]);
      const std::optional<Vec2> to = seen.project(ring[(index + 1) % ring.size()]);
      if (from && to) {
        painter.drawLine(point_of(*from), point_of(*to));
      }
    }
  };
  const bool takes_away = brush_.tool == TerrainTool::lower || brush_.tool == TerrainTool::clear ||
                          brush_.tool == TerrainTool::unpaint;
  const QColor ink = takes_away ? QColor(240, 100, 100) : QColor(110, 168, 254);
  draw_ring(brush_.radius, QPen(ink, 3));
  draw_ring(brush_.radius * brush_.hardness, QPen(ink, 1));
  paint_caption(painter, QPointF(8, 32),
                qt(format_text("{:.1f}, {:.1f}, {:.1f}", center.x, center.y, center.z)));
}

}  // namespace orrery::editor::detail
