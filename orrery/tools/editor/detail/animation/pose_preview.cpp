#include <orrery/sim/animation/module.hpp>
#include <orrery/tools/editor/detail/animation/pose_preview.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/view/render/sight.hpp>
#include <orrery/world/pose/pose.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <QMouseEvent>
#include <QPainter>

namespace orrery::editor::detail {

PosePreview::PosePreview(Workbench& bench) : bench_(bench) {
  setAccessibleName("Animation preview");
  setFixedWidth(190);
}

void PosePreview::show_moment(Entity entity, const std::string& clip, double phase,
                              bool world_changed) {
  const Moment moment{entity, clip, phase};
  stale_ |= std::exchange(moment_, moment) != moment || world_changed;
}

void PosePreview::advance() {
  worker_.finish();
  if (!worker_.idle() || !isVisible() || !std::exchange(stale_, false)) {
    return;
  }
  camera_.size = Vec2{static_cast<float>(width()), static_cast<float>(height())} *
                 static_cast<float>(devicePixelRatioF());
  worker_.add([this, scene = bench_.world(), moment = moment_, camera = camera_,
               options = bench_.screen_options()](const std::stop_token&) {
    if (!screen_) {
      screen_.emplace(Log(), options);
    }
    return Worker::Sequel([this, drawn = draw(scene, moment, camera)] {
      picture_ = drawn;
      update();
    });
  });
}

Result<QImage> PosePreview::draw(const Snapshot& scene, const Moment& moment, ViewCamera camera) {
  if (!scene.alive(moment.entity)) {
    return QImage();
  }
  // By the scene's pose, so that the view holds still while the clip plays.
  camera.target = pose::drawn_place(scene, moment.entity).origin;
  camera.distance = 4;
  camera.frame(mesh_bounds(scene, subtree_of(scene, moment.entity)));
  World world(scene);
  world.add(moment.entity, type_of<Animator>());
  world.edit<AnimatorProgress>(moment.entity)->motions = {
      {.name = moment.clip, .montage = true, .phase = moment.phase}};
  ORRERY_TRY(show_pose(world, moment.entity));
  Extract extract;
  extract.reset(world);
  ORRERY_TRY_ASSIGN(const Screen::Frame frame, screen_->frame(extract, camera.pixels(),
                                                              {.antialiasing = Antialiasing::fxaa,
                                                               .viewpoint = camera.viewpoint(),
                                                               .layer = UiLayer::off}));
  return to_qimage(frame.image);
}

void PosePreview::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), shade(Shade::field));
  if (picture_) {
    painter.drawImage(rect(), *picture_);
  } else {
    painter.setPen(shade(Shade::faint));
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, as_sentences(picture_.error()));
  }
}

void PosePreview::resizeEvent(QResizeEvent* /*event*/) {
  stale_ = true;
}

void PosePreview::mousePressEvent(QMouseEvent* event) {
  pointer_ = event->pos();
}

void PosePreview::mouseMoveEvent(QMouseEvent* event) {
  const QPoint moved = event->pos() - std::exchange(pointer_, event->pos());
  camera_.orbit({static_cast<float>(moved.x()), static_cast<float>(moved.y())});
  stale_ = true;
}

}  // namespace orrery::editor::detail
