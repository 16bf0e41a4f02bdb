#include <orrery/base/core/entity.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/editor/detail/viewport/painting.hpp>
#include <orrery/tools/editor/detail/viewport/scene_canvas.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/workbench/gizmo.hpp>
#include <orrery/tools/workbench/view_camera.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/view/render/viewpoint.hpp>

#include <QPoint>
#include <QToolBar>
#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace orrery::editor::detail {
namespace {

class SceneView final : public Panel {
 public:
  explicit SceneView(Desk& desk)
      : Panel(desk),
        canvas_(
            new SceneCanvas(desk.bench, desk.tile_brush, desk.terrain_brush, desk.shape_editing)) {
    add_tool_actions();
    add_view_actions();
    add_element_actions();
    auto* bar = new QToolBar;
    bar->setAccessibleName("Viewport tools");
    desk.actions.add_to(
        *bar, {"tool.select", "tool.move", "tool.rotate", "tool.scale", "", "tool.local",
               "tool.snap", "", "view.2d", "view.orthographic", "view.frame", "view.camera", "",
               "view.grid", "view.markers", "view.interface", "view.stats"});
    hold(column_of({bar, canvas_}));
    setFocusProxy(canvas_);
    desk.spawn_point = [this] {
      return tidy_position(canvas_->point_at(canvas_->camera.size * 0.5F));
    };
  }

  [[nodiscard]] bool settled() const override {
    return canvas_->settled() && shape_revision_ == desk().shape_editing.revision();
  }

  [[nodiscard]] std::optional<QPoint> place_of(std::string_view item) const override {
    return canvas_->place_of(item).transform(
        [&](Vec2 pixel) { return canvas_->mapTo(this, point_of(pixel).toPoint()); });
  }

 private:
  void add_tool_actions() {
    const auto add_tool = [&](const ActionInfo& info, Tool tool) {
      desk().actions.add_switch(
          info,
          [=, this] {
            canvas_->settings.tool = tool;
            desk().tile_brush.tool = TileTool::none;
            desk().terrain_brush.tool = TerrainTool::none;
            canvas_->update();
          },
          [=, this] { return canvas_->settings.tool == tool && !canvas_->paints(); });
    };
    add_tool({"tool.select", "Select Tool", "mouse-pointer-2", "Q", this}, Tool::select);
    add_tool({"tool.move", "Move Tool", "move", "W", this}, Tool::move);
    add_tool({"tool.rotate", "Rotate Tool", "rotate-cw", "E", this}, Tool::rotate);
    add_tool({"tool.scale", "Scale Tool", "scaling", "R", this}, Tool::scale);
    add_flag({"tool.local", "Local Axes", "axis-3d", "T", this}, canvas_->settings.local);
    add_flag({"tool.snap", "Snap", "magnet", "Y", this}, canvas_->settings.snaps);
  }

  void add_element_actions() {
    using polygons::Element;
    ShapeEditing& editing = desk().shape_editing;
    const auto add_mode = [&](const ActionInfo& info, std::optional<Element> mode) {
      desk().actions.add_switch(
          info, [&editing, mode] { editing.set_mode(mode); },
          [&editing, mode] { return editing.mode() == mode; });
    };
    add_mode({"shape.objects", "Choose Whole Entities", "box", "C", this}, std::nullopt);
    add_mode({"shape.vertices", "Choose Vertices", "vector-square", "V", this}, Element::vertex);
    add_mode({"shape.edges", "Choose Edges", "square-slash", "B", this}, Element::edge);
    add_mode({"shape.faces", "Choose Faces", "square-dot", "N", this}, Element::face);
    desk().actions.add(
        {"shape.select_all", "Choose All of the Shape", "", "Ctrl+A", this},
        [&editing] { editing.choose(select_all(editing.mesh(), editing.chosen().element)); },
        [&editing] { return editing.active(); });
  }

  void add_view_actions() {
    Actions& actions = desk().actions;
    ViewCamera& camera = canvas_->camera;
    add_flag({"view.2d", "2D View", "square", "2", this}, camera.flat);
    add_flag({"view.orthographic", "Orthographic", "box", "5", this}, camera.orthographic);
    add_flag({"view.grid", "Grid", "grid-3x3", "G", this}, canvas_->settings.grid);
    add_flag({"view.markers", "Cameras and Lights", "lightbulb", "L", this},
             canvas_->settings.markers);
    add_flag({"view.interface", "Game's Interface", "layout-dashboard", "U", this},
             canvas_->settings.interface);
    add_flag({"view.stats", "Frame Statistics", "gauge"}, canvas_->settings.stats);
    actions.add({"view.frame", "Frame Selection", "focus", "F", this},
                [this] { canvas_->frame_selection(); });
    actions.add({"view.camera", "Look Through the Camera", "video", "0", this},
                [this] { match_camera(); });
    const auto add_side = [&](const ActionInfo& info, float yaw, float pitch) {
      actions.add(info, [&camera, yaw, pitch] {
        camera.flat = false;
        camera.yaw = yaw;
        camera.pitch = pitch;
      });
    };
    add_side({"view.front", "View from the Front", "", "1", this}, 0, 0);
    add_side({"view.right", "View from the Right", "", "3", this}, math::pi_f / 2, 0);
    add_side({"view.top", "View from Above", "", "7", this}, 0, -math::pi_f / 2);
  }

  void add_flag(const ActionInfo& info, bool& flag) {
    desk().actions.add_switch(
        info, [this, &flag] { flag = !flag, canvas_->invalidate(); }, [&flag] { return flag; });
  }

  /// False if the scene has none.
  bool match_camera() {
    const Entity eye = scene_camera(world());
    if (eye) {
      const Viewpoint viewpoint = camera_viewpoint(world(), eye);
      canvas_->camera.match(viewpoint, std::clamp(length(viewpoint.position), 4.0F, 60.0F));
    }
    return static_cast<bool>(eye);
  }

  void follow(const Changes& changes) override {
    if (changes.other_scene) {
      cameras_[std::exchange(scene_, bench().document().path)] = canvas_->camera;
      canvas_->camera = cameras_.contains(scene_) ? cameras_.at(scene_)
                                                  : ViewCamera{.size = canvas_->camera.size};
      if (!cameras_.contains(scene_)) {
        start_view();
      }
      desk().actions.refresh();
    }
    if (changes.world || changes.selection || changes.files || changes.preferences ||
        changes.scenes) {
      canvas_->invalidate();
    }
  }

  /// From just behind the scene's camera, so that it shows too.
  void start_view() {
    canvas_->camera.flat = is_flat(world());
    if (!match_camera()) {
      canvas_->frame_selection();
    } else if (!canvas_->camera.parallel()) {
      canvas_->camera.distance *= 1.3F;
      canvas_->camera.orbit({-50, 30});
    }
  }

  void advance() override {
    if (const std::uint64_t now = desk().shape_editing.revision();
        std::exchange(shape_revision_, now) != now) {
      canvas_->invalidate();
      desk().actions.refresh();
    }
    canvas_->advance();
  }

  SceneCanvas* canvas_;
  std::uint64_t shape_revision_ = 0;
  std::string scene_;
  std::map<std::string, ViewCamera> cameras_;  ///< Of the other scenes that were open.
};

}  // namespace

Panel* make_scene_view(Desk& desk) {
  return new SceneView(desk);
}

}  // namespace orrery::editor::detail
