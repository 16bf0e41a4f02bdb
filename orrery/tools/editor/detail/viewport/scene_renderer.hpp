#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/nav_guides.hpp>
#include <orrery/tools/workbench/view_camera.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/tools/workbench/worker.hpp>
#include <orrery/view/quality/quality.hpp>
#include <orrery/view/render/stats.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <QImage>
#include <functional>
#include <optional>
#include <vector>

namespace orrery::editor::detail {

/// Draws the viewport on a thread of its own, so that a slow frame never holds up the window.
class SceneRenderer {
 public:
  struct Order {
    Snapshot world;
    ViewCamera camera;
    qreal scale = 1;  ///< Pixels of the screen for each of the camera's.
    std::vector<Entity> selection;
    bool grid = true;
    bool keeps_thumbnail = false;  ///< For the project manager.
    bool interface = true;
    std::vector<Overlay::Line> wires;  ///< Of a Shape that is being edited, which has no outline.
  };

  struct Drawing {
    Result<QImage> image;
    ViewCamera camera;
    std::vector<Marker> markers;
    RenderStats stats;
    std::vector<ui::WidgetArea> widgets;  ///< In the camera's pixels.
  };

  explicit SceneRenderer(Workbench& bench);

  /// One at a time. follow() calls `done`.
  void draw(Order order, std::function<void(Drawing)> done);
  void follow() { worker_.finish(); }
  [[nodiscard]] bool idle() const { return worker_.idle(); }

 private:
  Drawing draw_now(const Order& order);

  Workbench& bench_;
  Screen screen_;
  std::optional<Quality> asked_quality_;
  Quality last_quality_ = Quality::compatibility;  ///< The worker's.
  NavGuides nav_guides_;                           ///< Likewise.
  Worker worker_;
};

}  // namespace orrery::editor::detail
