#include <orrery/tools/editor/detail/viewport/element_marks.hpp>
#include <orrery/tools/editor/detail/viewport/painting.hpp>

#include <QPolygonF>

namespace orrery::editor::detail {
namespace {

constexpr std::size_t most_marks = 5000;

void paint_selection(QPainter& painter, const ShapeEditing& editing, const ViewCamera& camera,
                     const polygons::Selection& selection, QColor ink) {
  const auto outline_of = [&](std::span<const polygons::Index> vertices) {
    QPolygonF outline;
    for (const polygons::Index vertex : vertices) {
      const std::optional<Vec2> pixel = camera.project(editing.place_of(vertex));
      if (!pixel) {
        return QPolygonF();
      }
      outline.append(point_of(*pixel));
    }
    return outline;
  };
  const std::size_t count = std::min(selection.size(), most_marks);
  const bool fills = selection.element == polygons::Element::face;
  const qreal width = fills ? 1.5 : selection.element == polygons::Element::edge ? 3 : 9;
  painter.setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  ink.setAlpha(ink.alpha() * 2 / 5);
  painter.setBrush(ink);
  for (std::size_t i = 0; i < count; ++i) {
    if (fills) {
      std::vector<polygons::Index> loop;
      for (const polygons::Corner& corner : editing.mesh().faces[selection.faces[i]].corners) {
        loop.push_back(corner.vertex);
      }
      painter.drawPolygon(outline_of(loop));
    } else if (selection.element == polygons::Element::edge) {
      painter.drawPolyline(outline_of({{selection.edges[i].from, selection.edges[i].to}}));
    } else {
      painter.drawPoints(outline_of({&selection.vertices[i], 1}));
    }
  }
}

}  // namespace

void paint_elements(QPainter& painter, const ShapeEditing& editing, const ViewCamera& camera,
                    const polygons::Selection& hovered) {
  if (editing.mode() == polygons::Element::vertex) {
    const std::vector<bool> facing = editing.facing(camera);
    for (polygons::Index vertex = 0; vertex < std::min(facing.size(), most_marks); ++vertex) {
      if (const std::optional<Vec2> pixel = camera.project(editing.place_of(vertex))) {
        painter.setPen(facing[vertex] ? QPen(QColor(240, 242, 246), 1) : QPen(Qt::NoPen));
        painter.setBrush(QColor(28, 76, 180, facing[vertex] ? 255 : 90));
        painter.drawEllipse(point_of(*pixel), 3.0, 3.0);
      }
    }
  }
  paint_selection(painter, editing, camera, hovered, QColor(110, 168, 254, 170));
  paint_selection(painter, editing, camera, editing.chosen(), QColor(255, 150, 30));
}

}  // namespace orrery::editor::detail
