#pragma once

#include <orrery/base/math/vector.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/workbench/shape_editing.hpp>
#include <orrery/tools/workbench/terrain_brush.hpp>
#include <orrery/tools/workbench/tile_brush.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <QMimeData>
#include <QPoint>
#include <QWidget>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace orrery::editor::detail {

/// What the parts of the window share. None of them knows another.
struct Desk {
  Workbench& bench;
  QWidget& window;
  Actions actions{window};
  TileBrush tile_brush;
  TerrainBrush terrain_brush;
  ShapeEditing shape_editing;

  // The part that can do each of these sets it.
  std::function<void(std::string_view panel)> show_panel;
  std::function<void(const std::string& path)> show_asset;
  std::function<void(const std::string& path)> show_material;
  /// By extension, such as ".clip": the panel that edits such a file.
  std::map<std::string, std::function<void(const std::string& path)>> show_data_file;
  std::function<void(const std::string& path)> show_source;  ///< Of Lua, in the debugger.
  /// In the world: where the viewport is looking.
  std::function<Vec3()> spawn_point;
};

/// It hears of changes between events, never inside one of its own, and not while it is hidden.
class Panel : public QWidget {
 public:
  explicit Panel(Desk& desk) : desk_(desk) {}

  void note(const Changes& changes);
  /// For each turn of the window's loop.
  void pump();
  [[nodiscard]] bool caught_up() const { return !unheard_; }
  /// Whether all that it will show is showing.
  [[nodiscard]] virtual bool settled() const { return true; }
  /// For editor.locate: where something that the panel draws by itself is.
  [[nodiscard]] virtual std::optional<QPoint> place_of(std::string_view /*item*/) const {
    return std::nullopt;
  }

 protected:
  [[nodiscard]] Desk& desk() const { return desk_; }
  [[nodiscard]] Workbench& bench() const { return desk_.bench; }
  [[nodiscard]] const Snapshot& world() const { return desk_.bench.world(); }
  /// Makes `contents` fill the panel.
  void hold(QWidget* contents);

  virtual void follow(const Changes& /*changes*/) {}
  /// After that, whether or not anything has changed.
  virtual void advance() {}

 private:
  Desk& desk_;
  std::optional<Changes> unheard_ = Changes{true, true, true, true, true, true, true, true};
};

// What is dragged from one panel to another.
inline constexpr const char* asset_format = "application/x-orrery-asset";
inline constexpr const char* selection_format = "application/x-orrery-selection";
QMimeData* asset_mime(std::string_view path);
/// Empty if it holds none.
std::string asset_in(const QMimeData& mime);

}  // namespace orrery::editor::detail
