#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/editor/detail/window/docks.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <DockAreaWidget.h>
#include <DockManager.h>
#include <DockWidgetTab.h>
#include <IconProvider.h>

#include <QEvent>
#include <QLabel>
#include <QLayout>
#include <QObject>
#include <QPainter>
#include <QPalette>
#include <algorithm>
#include <ranges>

namespace orrery::editor::detail {
namespace {

ads::CDockManager* make_manager(QWidget& window) {
  using ads::CDockManager;
  CDockManager::setConfigFlags(
      CDockManager::OpaqueSplitterResize | CDockManager::DragPreviewShowsContentPixmap |
      CDockManager::MiddleMouseButtonClosesTab | CDockManager::DockAreaHasCloseButton |
      CDockManager::DockAreaCloseButtonClosesTab | CDockManager::FloatingContainerHasWidgetTitle |
      CDockManager::DisableTabTextEliding);
  CDockManager::iconProvider().registerCustomIcon(ads::DockAreaCloseIcon,
                                                  icon_named("x", Shade::faint));
  auto* manager = new CDockManager(&window);
  // The sheet is a widget's own, and would restyle every panel under this one.
  manager->setStyleSheet({});
  return manager;
}

/// Marks the tab that is in front, in place of the library's style sheet.
class TabPainter final : public QObject {
 public:
  using QObject::QObject;

 private:
  bool eventFilter(QObject* watched, QEvent* event) override {
    auto& tab = static_cast<ads::CDockWidgetTab&>(*watched);
    if (event->type() == QEvent::Paint && tab.isActiveTab()) {
      QPainter(&tab).fillRect(10, tab.height() - 2, tab.width() - 20, 2, shade(Shade::accent));
    }
    if (event->type() == QEvent::Paint) {
      tab.findChild<QLabel*>("dockWidgetTabLabel")
          ->setForegroundRole(tab.isActiveTab() ? QPalette::WindowText : QPalette::PlaceholderText);
    }
    return false;
  }
};

}  // namespace

Docks::Docks(Desk& desk) : desk_(desk), manager_(make_manager(desk.window)) {
  desk.show_panel = [this](std::string_view title) { show(title); };
  using Panels = std::initializer_list<ads::CDockWidget*>;
  const auto stack = [&](ads::DockWidgetArea side, Panels docks) {
    ads::CDockAreaWidget* area = manager_->addDockWidget(side, *docks.begin());
    for (ads::CDockWidget* dock : docks | std::views::drop(1)) {
      manager_->addDockWidgetTabToArea(dock, area);
    }
    area->setCurrentIndex(0);
  };
  const Panels settings{
      add({"panel.input", "Input Map", "gamepad-2"}, make_input_map_panel(desk)),
      add({"panel.project", "Project Settings", "settings"}, make_project_settings(desk)),
      add({"panel.preferences", "Preferences", "sliders-horizontal", "Ctrl+,"},
          make_preferences_panel(desk))};
  // These too are closed until they are asked for.
  const Panels tools{add({"panel.animation", "Animation", "film"}, make_animation_panel(desk)),
                     add({"panel.particles", "Particles", "sparkles"}, make_particles_panel(desk)),
                     add({"panel.terrain", "Terrain", "mountain"}, make_terrain_panel(desk)),
                     add({"panel.streaming", "Streaming", "map"}, make_streaming_panel(desk)),
                     add({"panel.behavior", "Behavior", "workflow"}, make_behavior_panel(desk)),
                     add({"panel.rules", "Rules", "zap"}, make_rules_panel(desk)),
                     add({"panel.mind", "Mind", "lightbulb"}, make_mind_panel(desk)),
                     add({"panel.data", "Data", "list"}, make_data_panel(desk))};
  stack(ads::CenterDockWidgetArea,
        {add({"panel.scene", "Scene", "move-3d", "Ctrl+1"}, make_scene_view(desk)),
         add({"panel.game", "Game", "gamepad-2", "Ctrl+2"}, make_game_view(desk)),
         add({"panel.debugger", "Debugger", "bug", "Ctrl+0"}, make_debugger(desk)),
         settings.begin()[0], settings.begin()[1], settings.begin()[2]});
  stack(ads::LeftDockWidgetArea,
        {add({"panel.hierarchy", "Hierarchy", "list-tree", "Ctrl+3"}, make_hierarchy(desk)),
         add({"panel.history", "History", "history", "Ctrl+8"}, make_history(desk))});
  stack(ads::BottomDockWidgetArea,
        {add({"panel.assets", "Assets", "folder", "Ctrl+5"}, make_asset_browser(desk)),
         add({"panel.console", "Console", "terminal", "Ctrl+6"}, make_console(desk)),
         add({"panel.profiler", "Profiler", "gauge", "Ctrl+7"}, make_profiler(desk)),
         tools.begin()[0]});
  const Panels modelling{
      add({"panel.modelling", "Modelling", "pencil-ruler"}, make_modelling_panel(desk))};
  stack(
      ads::RightDockWidgetArea,
      {add({"panel.inspector", "Inspector", "sliders-horizontal", "Ctrl+4"}, make_inspector(desk)),
       add({"panel.material", "Material", "palette", "Ctrl+9"}, make_material_panel(desk)),
       add({"panel.tiles", "Tiles", "grid-3x3", "Ctrl+T"}, make_tiles_panel(desk)),
       tools.begin()[1], tools.begin()[2], tools.begin()[3], tools.begin()[4], tools.begin()[5],
       tools.begin()[6], tools.begin()[7], modelling.begin()[0]});
  for (const Panels& closed : {settings, tools, modelling}) {
    for (ads::CDockWidget* dock : closed) {
      dock->toggleView(false);
    }
  }
  desk.actions.add({"window.reset_layout", "Reset the Layout", "layout-dashboard"}, [this] {
    restore(default_layout_);
    take_default_sizes();
  });
  default_layout_ = layout();
}

ads::CDockWidget* Docks::add(const ActionInfo& info, Panel* panel) {
  auto* dock = new ads::CDockWidget(qt(info.text));
  dock->setWidget(panel, ads::CDockWidget::ForceNoScrollArea);
  dock->tabWidget()->setAccessibleName(qt(info.text) + " tab");
  dock->tabWidget()->layout()->setContentsMargins(12, 5, 6, 5);
  dock->tabWidget()->installEventFilter(new TabPainter(dock));
  desk_.actions.add(info, [this, title = info.text] { show(title); });
  panels_.push_back(panel);
  action_ids_.emplace_back(info.id);
  return dock;
}

QWidget* Docks::widget() const {
  return manager_;
}

void Docks::show(std::string_view title) {
  ads::CDockWidget* dock = manager_->findDockWidget(qt(title));
  // A layout that was kept by an earlier version has no place for a newer panel.
  if (ads::CDockAreaWidget* middle = manager_->findDockWidget("Scene")->dockAreaWidget();
      dock->dockAreaWidget() == nullptr && middle != nullptr) {
    manager_->addDockWidgetTabToArea(dock, middle);
  }
  dock->toggleView(true);
  dock->raise();
  dock->widget()->setFocus();
}

void Docks::take_default_sizes() {
  const auto area_of = [&](const char* title) {
    return manager_->findDockWidget(title)->dockAreaWidget();
  };
  const int width = manager_->width();
  const int side = std::min(350, width * 3 / 10);
  const int list = std::min(260, width / 5);
  const int bottom = std::min(280, manager_->height() * 3 / 10);
  manager_->setSplitterSizes(area_of("Inspector"), {width - side, side});
  manager_->setSplitterSizes(area_of("Assets"), {manager_->height() - bottom, bottom});
  manager_->setSplitterSizes(area_of("Hierarchy"), {list, width - side - list});
}

QByteArray Docks::layout() const {
  return manager_->saveState();
}

bool Docks::restore(const QByteArray& layout) {
  return layout.startsWith("<?xml") && manager_->restoreState(layout);
}

}  // namespace orrery::editor::detail
