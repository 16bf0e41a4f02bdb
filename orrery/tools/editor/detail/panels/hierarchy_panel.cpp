#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/entity_tree.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QLineEdit>
#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>
#include <QTreeWidgetItem>

namespace orrery::editor::detail {
namespace {

/// While a game spawns on every tick, the rows need not keep up with each.
constexpr double seconds_between_lists = 0.2;

class HierarchyPanel final : public Panel {
 public:
  explicit HierarchyPanel(Desk& desk)
      : Panel(desk),
        tree_(new EntityTree(desk.bench)),
        search_(search_box("Search entities", [this] { behind_ = true; })) {
    Actions& actions = desk.actions;
    actions.add(
        {"entity.rename", "Rename", "pencil", "F2"}, [this] { rename(); },
        [this] { return bench().selection().entities().size() == 1; });
    actions.add({"entity.find", "Find Entity", "search", "Ctrl+F"}, [this] {
      this->desk().show_panel("Hierarchy");
      search_->setFocus();
      search_->selectAll();
    });
    connect(search_, &QLineEdit::returnPressed, this, [this] {
      advance();
      tree_->setFocus();
      tree_->setCurrentItem(tree_->topLevelItem(0));
    });
    connect(tree_, &QTreeWidget::itemActivated, this,
            [&actions] { actions["view.frame"]->trigger(); });
    add_context_menu(*tree_, [&desk](QMenu& menu) {
      fill_create_menu(desk, *menu.addMenu(icon_named("plus"), "Create Child"), true);
      desk.actions.add_to(
          menu, {"entity.add_component", "entity.add_script", "", "entity.rename",
                 "entity.duplicate", "entity.cut", "entity.copy", "entity.paste", "entity.reparent",
                 "entity.delete", "", "view.frame", "", "prefab.save", "prefab.open",
                 "prefab.apply", "prefab.revert", "prefab.unpack"});
    });
    QToolButton* create = menu_button(
        "plus", "Create", [&desk](QMenu& menu) { fill_create_menu(desk, menu, false); });
    hold(column_of({row_of({create, search_}, 6), tree_}));
    setFocusProxy(tree_);
  }

  [[nodiscard]] bool settled() const override { return !behind_ || bench().playing(); }

 private:
  void follow(const Changes& changes) override {
    if (changes.other_scene) {
      tree_->forget_scene();
    }
    behind_ |= changes.world;
    if (changes.selection || changes.other_scene) {
      list();
      tree_->show_selection(true);
    }
  }

  void advance() override {
    if (behind_ && !tree_->renaming() && (!bench().playing() || wall_seconds() >= next_list_)) {
      list();
    }
  }

  void list() {
    tree_->show_world(search_->text());
    behind_ = false;
    next_list_ = wall_seconds() + seconds_between_lists;
  }

  void rename() {
    desk().show_panel("Hierarchy");
    list();
    tree_->show_selection(true);
    for (QTreeWidgetItem* row : tree_->selectedItems()) {
      tree_->editItem(row);
    }
  }

  EntityTree* tree_;
  QLineEdit* search_;
  bool behind_ = true;
  double next_list_ = 0;
};

}  // namespace

Panel* make_hierarchy(Desk& desk) {
  return new HierarchyPanel(desk);
}

}  // namespace orrery::editor::detail
