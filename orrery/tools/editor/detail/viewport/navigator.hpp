#pragma once

#include <orrery/base/math/vector.hpp>
#include <orrery/tools/workbench/view_camera.hpp>

#include <QEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <cstdint>
#include <set>

namespace orrery::editor::detail {

/// Moves the viewport's camera by mouse and keys.
class Navigator {
 public:
  explicit Navigator(ViewCamera& camera) : camera_(camera) {}

  /// Whether the event was for it.
  bool take(QEvent& event);
  /// Flies, while the right button and some of W, A, S, D, Q and E are held.
  void advance(float speed);

 private:
  enum class Mode : std::uint8_t { none, orbit, pan, look };

  bool press(const QMouseEvent& event);
  bool take_key(const QKeyEvent& event);

  ViewCamera& camera_;
  Mode mode_ = Mode::none;
  Vec2 pointer_;
  std::set<int> held_;
  double last_time_ = 0;
};

}  // namespace orrery::editor::detail
