#pragma once

#include <orrery/tools/workbench/view_camera.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QImage>
#include <QWidget>

namespace orrery::editor::detail {

/// An entity at one moment of a clip. It is posed in a fork, on another thread, so the scene stays
/// as it is. Dragging turns it.
class PosePreview final : public QWidget {
 public:
  explicit PosePreview(Workbench& bench);

  /// `phase` goes from 0 to 1. `world_changed` is for when that may have since the last call.
  void show_moment(Entity entity, const std::string& clip, double phase, bool world_changed);
  /// For each turn of the window's loop.
  void advance();
  [[nodiscard]] bool settled() const { return worker_.idle() && !(stale_ && isVisible()); }

 private:
  struct Moment {
    Entity entity;
    std::string clip;
    double phase = 0;

    bool operator==(const Moment&) const = default;
  };

  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

  [[nodiscard]] Result<QImage> draw(const Snapshot& scene, const Moment& moment, ViewCamera camera);

  Workbench& bench_;
  Moment moment_;
  ViewCamera camera_{.yaw = 0.9F, .pitch = -0.25F};
  QPoint pointer_;
  bool stale_ = false;
  Result<QImage> picture_;
  std::optional<Screen> screen_;  ///< The worker's.
  Worker worker_;
};

}  // namespace orrery::editor::detail
