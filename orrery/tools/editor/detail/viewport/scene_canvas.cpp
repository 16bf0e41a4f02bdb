#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/bounds.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/viewport/element_marks.hpp>
#include <orrery/tools/editor/detail/viewport/painting.hpp>
#include <orrery/tools/editor/detail/viewport/scene_canvas.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/view/render/sight.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/gui/widget.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/overrides.hpp>
#include <orrery/world/scene/transform.hpp>

#include <QColor>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QPointF>
#include <algorithm>
#include <array>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace orrery::editor::detail {
namespace {

constexpr std::array<std::string_view, 4> tool_verbs{"Select", "Move", "Rotate", "Scale"};

/// An instance of a prefab or a model is one thing to a click, unless it is already chosen.
Entity whole_of(const WorldView& world, Entity entity) {
  const Entity owner = entity ? origin_of(world, entity).owner : Entity();
  return owner ? owner : entity;
}

}  // namespace

SceneCanvas::SceneCanvas(Workbench& bench, TileBrush& brush, TerrainBrush& terrain_brush,
                         ShapeEditing& shape)
    : bench_(bench),
      stroke_(bench, brush, camera),
      terrain_stroke_(bench, terrain_brush, camera),
      shape_(shape),
      renderer_(bench) {
  setAccessibleName("Viewport");
  setAccessibleDescription(
      "Arrow keys orbit, with Shift they pan, and Page Up and Page Down zoom.");
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setAcceptDrops(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumSize(160, 90);
}

void SceneCanvas::invalidate() {
  stale_ = true;
  update();
}

void SceneCanvas::advance() {
  renderer_.follow();
  navigator_.advance(bench_.preferences().fly_speed);
  camera.size = {static_cast<float>(width()), static_cast<float>(height())};
  if (settled() || !renderer_.idle()) {
    return;
  }
  stale_ = false;
  asked_camera_ = camera;
  if (bench_.broken()) {
    shown_ = {fail(*bench_.broken())};
    update();
    return;
  }
  const std::uint64_t revision = bench_.document().revision;
  const bool for_thumbnail = thumbnail_revision_ != revision && !bench_.playing() &&
                             !bench_.scenes().front().unsaved && !bench_.project().read_only();
  renderer_.draw({bench_.world(), camera, devicePixelRatio(),
                  std::vector(std::from_range, bench_.selection().entities()), settings.grid,
                  for_thumbnail, settings.interface, shape_.wires(camera)},
                 [=, this](SceneRenderer::Drawing drawing) {
                   shown_ = std::move(drawing);
                   stale_ |= shown_.stats.textures_loading > 0;
                   if (for_thumbnail && !stale_) {
                     thumbnail_revision_ = revision;
                   }
                   update();
                 });
}

void SceneCanvas::frame_selection() {
  const WorldView& world = bench_.world();
  const std::span<const Entity> selection = bench_.selection().entities();
  Bounds bounds = selection.empty() ? picker_.bounds(world) : Bounds();
  for (const Entity entity : selection) {
    const Bounds own = mesh_bounds(world, subtree_of(world, entity));
    const Vec3 place = world_matrix(world, entity).origin;
    bounds.include(own.empty() ? Bounds{place - Vec3{1, 1, 1}, place + Vec3{1, 1, 1}} : own);
  }
  camera.frame(bounds.empty() ? Bounds{{-3, -3, -3}, {3, 3, 3}} : bounds);
}

Vec3 SceneCanvas::point_at(Vec2 pixel) {
  const Ray ray = camera.ray(pixel);
  if (camera.flat) {
    return ray.meet_plane({}, {0, 0, 1}).value_or(camera.target) * Vec3{1, 1, 0};
  }
  if (const std::optional<Hit> hit =
          picker_.pick(bench_.world(), camera.viewpoint(), camera.pixels(), pixel)) {
    return hit->point;
  }
  const std::optional<Vec3> ground = ray.meet_plane({}, {0, 1, 0});
  return ground && length(*ground - camera.target) < 4 * camera.distance
             ? *ground
             : ray.meet_plane(camera.target, camera.forward()).value_or(camera.target);
}

std::optional<Vec2> SceneCanvas::place_of(std::string_view item) const {
  if (const std::optional<Gizmo> grips = gizmo(); grips && item.starts_with("grip:")) {
    for (const GripShape& shape : grips->shapes(camera)) {
      if (grip_names.at(std::to_underlying(shape.grip)) == item.substr(5)) {
        return shape.handle();
      }
    }
  }
  const WorldView& world = bench_.world();
  if (const Entity map = bench_.selection().primary();
      item.starts_with("cell:") && world.has<TileMap>(map)) {
    const QString numbers = qt(item.substr(5));
    const Cell cell{numbers.section(',', 0, 0).toInt(), numbers.section(',', 1, 1).toInt()};
    const std::array<Vec3, 4> corners = corners_around(world, map, cell, cell);
    return camera.project(lerp(corners[0], corners[2], 0.5F));
  }
  if (item.starts_with("ground:")) {
    const QString numbers = qt(item.substr(7));
    const Vec2 place{numbers.section(',', 0, 0).toFloat(), numbers.section(',', 1, 1).toFloat()};
    return ground_under(world, place).and_then([&](Vec3 point) { return camera.project(point); });
  }
  if (item.starts_with("point:")) {
    const auto part = [&](int axis) {
      return qt(item.substr(6)).section(',', axis, axis).toFloat();
    };
    return shape_.pixel_of(camera, {part(0), part(1), part(2)});
  }
  const Result<Entity> entity = find_entity(world, item);
  if (!entity) {
    return std::nullopt;
  }
  if (const auto widget = std::ranges::find(shown_.widgets, *entity, &ui::WidgetArea::widget);
      widget != shown_.widgets.end()) {
    return widget->area.center();
  }
  const Bounds bounds = mesh_bounds(world, subtree_of(world, *entity));
  return camera.project(bounds.empty() ? world_matrix(world, *entity).origin : bounds.center());
}

std::optional<Gizmo> SceneCanvas::gizmo() const {
  if (paints()) {
    return std::nullopt;
  }
  if (shape_.active()) {
    return shape_.gizmo(settings.tool, settings.local);
  }
  return Gizmo::around(bench_.world(), bench_.selection().entities(), settings.tool,
                       settings.local);
}

Entity SceneCanvas::entity_at(Vec2 pixel) {
  for (const ui::WidgetArea& shown : std::views::reverse(shown_.widgets)) {
    const auto* widget = bench_.world().get<UiWidget>(shown.widget);
    if (widget != nullptr && widget->opacity > 0 && !shown.is_bare && shown.area.contains(pixel)) {
      return shown.widget;
    }
  }
  for (const Marker& marker : settings.markers ? shown_.markers : std::span<const Marker>()) {
    const std::optional<Vec2> place = camera.project(marker.position);
    if (place && length(*place - pixel) <= marker_radius) {
      return marker.entity;
    }
  }
  return picker_.pick(bench_.world(), camera.viewpoint(), camera.pixels(), pixel)
      .value_or(Hit())
      .entity;
}

void SceneCanvas::click(Vec2 pixel, bool adds) {
  const Entity part = entity_at(pixel);
  // A click that misses a shape's elements leaves it only for another shape.
  if (shape_.active() && (shape_.click(camera, pixel, adds) || adds || part == shape_.entity() ||
                          !bench_.world().has<Shape>(part))) {
    return;
  }
  const Entity whole = whole_of(bench_.world(), part);
  std::vector<Entity> chosen(std::from_range, bench_.selection().entities());
  if (!adds) {
    chosen = {chosen.size() == 1 && chosen[0] == whole ? part : whole};
  } else if (std::erase(chosen, whole) == 0) {
    chosen.push_back(whole);
  }
  bench_.select(chosen);
}

void SceneCanvas::select_within(const QRectF& box, bool adds) {
  if (shape_.active()) {
    shape_.enclose(camera, pixel_of(box.topLeft()), pixel_of(box.bottomRight()), adds);
    return;
  }
  const WorldView& world = bench_.world();
  std::vector<Entity> chosen =
      picker_.enclosed(world, camera.viewpoint(), camera.pixels(), pixel_of(box.topLeft()),
                       pixel_of(box.bottomRight()));
  for (const Marker& marker : settings.markers ? shown_.markers : std::span<const Marker>()) {
    if (const std::optional<Vec2> place = camera.project(marker.position);
        place && box.contains(point_of(*place))) {
      chosen.push_back(marker.entity);
    }
  }
  std::ranges::transform(chosen, chosen.begin(),
                         [&](Entity part) { return whole_of(world, part); });
  if (adds) {
    chosen.insert_range(chosen.begin(), bench_.selection().entities());
  }
  bench_.select(chosen);
}

void SceneCanvas::drag_to(const QMouseEvent& event) {
  if (!drag_) {
    return;
  }
  const Preferences& preferences = bench_.preferences();
  const std::size_t tool = std::to_underlying(settings.tool);
  const std::array<float, 4> steps{0, preferences.move_snap, preferences.rotate_snap,
                                   preferences.scale_snap};
  const bool snaps = settings.snaps != event.modifiers().testFlag(Qt::ControlModifier);
  if (gesture_.empty()) {
    gesture_ = bench_.new_gesture();
  }
  std::vector<Value> commands = drag_->move_to(pointer_, snaps ? steps.at(tool) : 0);
  if (shape_.active()) {
    commands = shape_.drag_commands(settings.tool, drag_->change());
  }
  bench_.edit(tool_verbs.at(tool), std::move(commands), gesture_,
              [this](const Result<Value>& moved) {
                // Elements may pass through a place where they cannot stay.
                if (!moved && !shape_.active()) {
                  drag_.reset();
                }
              });
}

void SceneCanvas::hover() {
  // Finding an element tries every face.
  constexpr std::size_t most_faces = 20'000;
  const std::optional<Gizmo> grips = gizmo();
  const std::optional<Grip> grip = grips ? grips->grip_at(camera, pointer_) : std::nullopt;
  const polygons::Selection element =
      shape_.active() && !grip && shape_.mesh().faces.size() <= most_faces
          ? shape_.element_at(camera, pointer_)
          : polygons::Selection();
  hovered_revision_ = shape_.revision();
  if (hovered_ != grip || hovered_element_ != element) {
    hovered_ = grip;
    hovered_element_ = element;
    update();
  }
}

void SceneCanvas::cancel_drag() {
  if (drag_ && !gesture_.empty()) {
    bench_.edit(tool_verbs.at(std::to_underlying(settings.tool)),
                shape_.active() ? std::vector{shape_.restore_command()} : drag_->cancel(),
                gesture_);
  }
  drag_.reset();
  pressed_at_.reset();
  box_.reset();
  update();
}

void SceneCanvas::drop_asset(const QDropEvent& event) {
  const Vec2 pixel = pixel_of(event.position());
  const std::string path = asset_in(*event.mimeData());
  // A material is for one mesh, and a script for the thing that the mesh is part of.
  const Entity part = entity_at(pixel);
  place_asset(bench_, path,
              {{},
               tidy_position(point_at(pixel)),
               path.ends_with(".material") ? part : whole_of(bench_.world(), part)});
  setFocus();
}

bool SceneCanvas::event(QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::MouseButtonPress) {
    setFocus();
  }
  const bool escapes = (type == QEvent::KeyPress || type == QEvent::ShortcutOverride) &&
                       static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
  if (drag_ && type == QEvent::ShortcutOverride) {
    // Another command in the middle of a drag would split its step for undo.
  } else if (escapes && (drag_ || box_)) {
    cancel_drag();
  } else if (escapes && shape_.active()) {
    shape_.set_mode(type == QEvent::KeyPress ? std::nullopt : shape_.mode());
  } else if (type == QEvent::DragEnter || type == QEvent::Drop) {
    auto& drop = static_cast<QDropEvent&>(*event);
    drop.setAccepted(drop.mimeData()->hasFormat(asset_format));
    if (type == QEvent::Drop) {
      drop_asset(drop);
    }
    return true;
  } else if (pressed_at_ || stroke_.pressed() || terrain_stroke_.pressed() ||
             !navigator_.take(*event)) {
    if (pressed_at_ || !(stroke_.take(*event) || terrain_stroke_.take(*event))) {
      return QWidget::event(event);
    }
    update();
  }
  event->accept();
  return true;
}

void SceneCanvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) {
    cancel_drag();
    return;
  }
  const Vec2 pixel = pixel_of(event->position());
  pressed_at_ = pixel;
  gesture_.clear();
  if (const std::optional<Gizmo> grips = gizmo()) {
    if (const std::optional<Grip> grip = grips->grip_at(camera, pixel)) {
      drag_.emplace(bench_.world(), bench_.selection().entities(), *grips, *grip, camera, pixel);
      shape_.start_drag();
    }
  }
}

void SceneCanvas::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = pixel_of(event->position());
  if (!pressed_at_) {
    hover();
    return;
  }
  if (const bool moved = length(pointer_ - *pressed_at_) > 3;
      drag_ && (moved || !gesture_.empty())) {
    drag_to(*event);
  } else if (gesture_.empty() && (moved || box_)) {
    box_ = QRectF(point_of(*pressed_at_), event->position()).normalized();
  }
  update();
}

void SceneCanvas::mouseReleaseEvent(QMouseEvent* event) {
  const bool adds = event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
  if (box_) {
    select_within(*box_, adds);
  } else if (pressed_at_ && gesture_.empty()) {
    click(*pressed_at_, adds);
  }
  drag_.reset();
  cancel_drag();
}

void SceneCanvas::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), shade(Shade::field));
  if (!shown_.image || shown_.image->isNull()) {
    painter.setPen(shade(Shade::faint));
    painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     shown_.image ? "Starting the renderer…" : as_sentences(shown_.image.error()));
    return;
  }
  // All is placed by the picture's camera, which may be a frame behind.
  const ViewCamera& seen = shown_.camera;
  painter.drawImage(QRectF({}, point_of(seen.size)), *shown_.image);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Marker& marker : settings.markers ? shown_.markers : std::span<const Marker>()) {
    if (const std::optional<Vec2> place = seen.project(marker.position)) {
      paint_marker(painter, *place, marker.icon,
                   std::ranges::contains(bench_.selection().entities(), marker.entity));
    }
  }
  for (const ui::WidgetArea& shown : shown_.widgets) {
    if (!shown.area.empty() && std::ranges::contains(bench_.selection().entities(), shown.widget)) {
      painter.setPen(QPen(QColor(255, 160, 40), 2));
      painter.setBrush(Qt::NoBrush);
      painter.drawRect(QRectF(point_of(shown.area.low), point_of(shown.area.high)));
    }
  }
  if (shape_.active()) {
    paint_elements(
        painter, shape_, seen,
        hovered_revision_ == shape_.revision() ? hovered_element_ : polygons::Selection());
  }
  if (const std::optional<Gizmo> grips = gizmo()) {
    paint_gizmo(painter, *grips, seen, drag_ ? drag_->grip() : hovered_);
  }
  stroke_.paint(painter, seen);
  terrain_stroke_.paint(painter, seen);
  if (!seen.flat) {
    paint_compass(painter, seen);
  }
  if (box_) {
    painter.setPen(QColor(110, 168, 254));
    painter.setBrush(QColor(110, 168, 254, 40));
    painter.drawRect(*box_);
  }
  if (drag_ && !gesture_.empty()) {
    paint_caption(painter, point_of(pointer_) + QPointF(16, -8), qt(drag_->amount()));
  }
  if (settings.stats) {
    paint_caption(painter, QPointF(8, height() - 8), qt(shown_.stats.to_text()));
  }
}

}  // namespace orrery::editor::detail
