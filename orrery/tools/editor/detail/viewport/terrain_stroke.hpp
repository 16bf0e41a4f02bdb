#pragma once

#include <orrery/tools/workbench/terrain_brush.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QEvent>
#include <QPainter>
#include <optional>
#include <string>

namespace orrery::editor::detail {

/// What the pointer does in the viewport while a terrain tool is in hand, and a terrain or its
/// foliage is selected.
class TerrainStroke {
 public:
  TerrainStroke(Workbench& bench, TerrainBrush& brush, const ViewCamera& camera)
      : bench_(bench), brush_(brush), camera_(camera) {}

  [[nodiscard]] bool active() const;
  [[nodiscard]] bool pressed() const { return last_dab_.has_value(); }
  /// Whether the event was for it.
  bool take(QEvent& event);
  /// The brush's ring, on the ground.
  void paint(QPainter& painter, const ViewCamera& seen) const;

 private:
  void apply(const std::vector<Vec2>& dabs);
  void drag_to(Vec2 place);

  Workbench& bench_;
  TerrainBrush& brush_;
  const ViewCamera& camera_;
  std::optional<Vec3> hovered_;
  std::optional<Vec2> last_dab_;  ///< X and Z.
  float level_ = 0;               ///< The height at which the stroke began.
  std::string gesture_;
};

}  // namespace orrery::editor::detail
