#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/editor/detail/viewport/navigator.hpp>
#include <orrery/tools/editor/detail/viewport/painting.hpp>

#include <QWheelEvent>
#include <algorithm>
#include <utility>

namespace orrery::editor::detail {

bool Navigator::take(QEvent& event) {
  switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
      return press(static_cast<QMouseEvent&>(event));
    case QEvent::MouseMove: {
      const Vec2 pointer = pixel_of(static_cast<QMouseEvent&>(event).position());
      const Vec2 moved = pointer - std::exchange(pointer_, pointer);
      if (mode_ == Mode::orbit) {
        camera_.orbit(moved);
      } else if (mode_ == Mode::pan) {
        camera_.pan(moved);
      } else if (mode_ == Mode::look) {
        camera_.look(moved);
      }
      return mode_ != Mode::none;
    }
    case QEvent::MouseButtonRelease:
    case QEvent::FocusOut:
      held_.clear();
      return std::exchange(mode_, Mode::none) != Mode::none;
    case QEvent::Wheel: {
      const auto& wheel = static_cast<QWheelEvent&>(event);
      camera_.zoom(static_cast<float>(wheel.angleDelta().y()) / 120, pixel_of(wheel.position()));
      return true;
    }
    // In flight, W and E are not the tools' shortcuts.
    case QEvent::ShortcutOverride:
      return mode_ == Mode::look;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
      return take_key(static_cast<QKeyEvent&>(event));
    default:
      return false;
  }
}

bool Navigator::press(const QMouseEvent& event) {
  pointer_ = pixel_of(event.position());
  const bool pans = camera_.flat || event.modifiers().testFlag(Qt::ShiftModifier);
  if (event.button() == Qt::RightButton) {
    mode_ = camera_.parallel() ? Mode::pan : Mode::look;
  } else if (event.button() == Qt::MiddleButton || event.modifiers().testFlag(Qt::AltModifier)) {
    mode_ = pans ? Mode::pan : Mode::orbit;
  }
  return mode_ != Mode::none;
}

bool Navigator::take_key(const QKeyEvent& event) {
  const int key = event.key();
  if (event.type() == QEvent::KeyRelease) {
    return !event.isAutoRepeat() && held_.erase(key) > 0;
  }
  if (mode_ == Mode::look) {
    held_.insert(key);
    return true;
  }
  const auto way = [&](int more, int less) {
    return static_cast<float>(int{key == more} - int{key == less});
  };
  if (const float notches = way(Qt::Key_PageUp, Qt::Key_PageDown); notches != 0) {
    camera_.zoom(notches, camera_.size * 0.5F);
    return true;
  }
  const Vec2 moved = Vec2{way(Qt::Key_Left, Qt::Key_Right), way(Qt::Key_Up, Qt::Key_Down)} * 24;
  if (moved == Vec2{}) {
    return false;
  }
  if (camera_.flat || event.modifiers().testFlag(Qt::ShiftModifier)) {
    camera_.pan(moved);
  } else {
    camera_.orbit(moved);
  }
  return true;
}

void Navigator::advance(float speed) {
  const double now = wall_seconds();
  const auto seconds = static_cast<float>(std::min(now - std::exchange(last_time_, now), 0.1));
  const auto way = [&](int more, int less) {
    return static_cast<float>(int{held_.contains(more)} - int{held_.contains(less)});
  };
  const Vec3 direction =
      camera_.rotation() * Vec3{way(Qt::Key_D, Qt::Key_A), 0, way(Qt::Key_S, Qt::Key_W)} +
      Vec3{0, way(Qt::Key_E, Qt::Key_Q), 0};
  camera_.target += direction * (speed * seconds * (held_.contains(Qt::Key_Shift) ? 4.0F : 1.0F));
}

}  // namespace orrery::editor::detail
