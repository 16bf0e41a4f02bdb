#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/tools/editor/detail/viewport/navigator.hpp>
#include <orrery/tools/editor/detail/viewport/scene_renderer.hpp>
#include <orrery/tools/editor/detail/viewport/terrain_stroke.hpp>
#include <orrery/tools/editor/detail/viewport/tile_stroke.hpp>
#include <orrery/tools/workbench/gizmo.hpp>
#include <orrery/tools/workbench/shape_editing.hpp>
#include <orrery/tools/workbench/view_camera.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/view/render/picker.hpp>

#include <QDropEvent>
#include <QEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QRectF>
#include <QWidget>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace orrery::editor::detail {

/// The viewport's picture, and what the pointer does in it: selecting, dragging grips, dropping,
/// painting tiles, brushing terrain, choosing parts of a shape.
class SceneCanvas final : public QWidget {
 public:
  struct Settings {
    Tool tool = Tool::move;
    bool local = false;
    bool snaps = false;  ///< Ctrl does the opposite.
    bool grid = true;
    bool markers = true;
    bool interface = true;
    bool stats = false;
  };

  SceneCanvas(Workbench& bench, TileBrush& brush, TerrainBrush& terrain_brush, ShapeEditing& shape);

  Settings settings;
  ViewCamera camera;

  /// The picture is out of date.
  void invalidate();
  void advance();
  [[nodiscard]] bool settled() const {
    return !stale_ && renderer_.idle() && asked_camera_ == camera;
  }
  /// Whether a tile tool or a terrain tool has the pointer.
  [[nodiscard]] bool paints() const { return stroke_.map() || terrain_stroke_.active(); }
  /// The selection, or without one everything.
  void frame_selection();
  /// The surface there, or else the ground, or else a point as far away as the camera's target.
  Vec3 point_at(Vec2 pixel);
  /// An entity, "grip:x", "cell:3,-1" of the selected tile map, "point:0,0.5,0" in the selected
  /// shape's space, or "ground:4,-2" for an X and a Z.
  [[nodiscard]] std::optional<Vec2> place_of(std::string_view item) const;

 private:
  [[nodiscard]] std::optional<Gizmo> gizmo() const;
  Entity entity_at(Vec2 pixel);
  void click(Vec2 pixel, bool adds);
  void select_within(const QRectF& box, bool adds);
  void drag_to(const QMouseEvent& event);
  void hover();
  void cancel_drag();
  void drop_asset(const QDropEvent& event);

  bool event(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

  Workbench& bench_;
  Navigator navigator_{camera};
  TileStroke stroke_;
  TerrainStroke terrain_stroke_;
  ShapeEditing& shape_;
  Picker picker_;
  SceneRenderer::Drawing shown_;
  ViewCamera asked_camera_;
  bool stale_ = true;
  std::optional<std::uint64_t> thumbnail_revision_;

  Vec2 pointer_;
  std::optional<Vec2> pressed_at_;
  std::optional<QRectF> box_;
  std::optional<Grip> hovered_;
  polygons::Selection hovered_element_;
  std::uint64_t hovered_revision_ = 0;  ///< Of the shape, whose elements an edit may renumber.
  std::optional<Drag> drag_;
  std::string gesture_;  ///< Empty until the drag has changed something.
  SceneRenderer renderer_;
};

}  // namespace orrery::editor::detail
