#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QMenu>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QString>
#include <QTabBar>
#include <algorithm>
#include <span>
#include <string>

namespace orrery::editor::detail {
namespace {

class SceneTabs final : public Panel {
 public:
  explicit SceneTabs(Desk& desk) : Panel(desk), tabs_(new QTabBar) {
    tabs_->setAccessibleName("Open scenes");
    tabs_->setExpanding(false);
    tabs_->setDrawBase(false);
    tabs_->setElideMode(Qt::ElideMiddle);
    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) { go_to(index); });
    connect(tabs_, &QTabBar::tabCloseRequested, this,
            [this](int index) { close_scene(this->desk(), path_at(index)); });
    add_context_menu(*tabs_, [&desk](QMenu& menu) {
      desk.actions.add_to(menu, {"scene.save", "scene.save_as", "scene.reload", "scene.set_start",
                                 "", "scene.close"});
    });
    desk.actions.add(
        {"scene.next", "Next Scene", "", "Ctrl+Tab"},
        [this] { go_to((tabs_->currentIndex() + 1) % tabs_->count()); },
        [this] { return bench().scenes().size() > 1; });
    hold(row_of({tabs_, nullptr}));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  }

 private:
  [[nodiscard]] std::string path_at(int index) const {
    return utf8(tabs_->tabData(index).toString());
  }

  void go_to(int index) {
    bench().call_later("scene.open", Value::object({{"path", path_at(index)}}),
                       [this](const Result<Value>&) { note({.scenes = true}); });
  }

  /// Tabs keep the order in which they were opened.
  void follow(const Changes& changes) override {
    if (!changes.scenes) {
      return;
    }
    const QSignalBlocker quiet(tabs_);
    const std::span<const OpenScene> scenes = bench().scenes();
    for (int index = tabs_->count() - 1; index >= 0; --index) {
      if (!std::ranges::contains(scenes, path_at(index),
                                 [](const OpenScene& each) { return each.document.path; })) {
        tabs_->removeTab(index);
      }
    }
    for (const OpenScene& scene : scenes) {
      const std::string& path = scene.document.path;
      int index = 0;
      while (index < tabs_->count() && path_at(index) != path) {
        ++index;
      }
      if (index == tabs_->count()) {
        tabs_->addTab(icon_named(icon_of_file(path), Shade::faint), {});
        tabs_->setTabData(index, qt(path));
        tabs_->setTabToolTip(index, as_tip(qt(path)));
      }
      if (const QString text = as_caption(file_name(path)) + (scene.unsaved ? " •" : "");
          text != tabs_->tabText(index)) {
        tabs_->setTabText(index, text);
      }
      if (scene.current) {
        tabs_->setCurrentIndex(index);
      }
    }
    tabs_->setTabsClosable(scenes.size() > 1);
  }

  QTabBar* tabs_;
};

}  // namespace

Panel* make_scene_tabs(Desk& desk) {
  return new SceneTabs(desk);
}

}  // namespace orrery::editor::detail
