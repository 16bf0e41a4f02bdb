#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QLabel>
#include <QString>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <ranges>

namespace orrery::editor::detail {
namespace {

/// The steps of undo, with the saved one marked. Activating one goes there.
class HistoryPanel final : public Panel {
 public:
  explicit HistoryPanel(Desk& desk)
      : Panel(desk), list_(tree_list("Steps", {""})), memory_(paragraph({}, Shade::faint)) {
    connect(list_, &QTreeWidget::itemActivated, this,
            [this] { go_to(list_->currentIndex().row()); });
    memory_->setMargin(6);
    hold(column_of({list_, memory_}));
    setFocusProxy(list_);
  }

 private:
  void follow(const Changes& changes) override {
    list_->setEnabled(!bench().playing());
    if (!changes.scenes && !changes.preferences) {
      return;
    }
    const Value& history = bench().history();
    now_ = static_cast<int>(history["undo"].items().size());
    list_->clear();
    const auto add = [&](const QString& label) {
      const int index = list_->topLevelItemCount();
      const bool saved = history["saved_at"].to_integer() == index - now_;
      auto* row = new QTreeWidgetItem(list_, {label + (saved ? "  (saved)" : "")});
      row->setIcon(0, saved ? icon_named("save", Shade::good) : icon_named("dot", Shade::faint));
      row->setForeground(0, shade(index > now_ ? Shade::faint : Shade::text));
    };
    add(history["can_undo"].as_number() > now_ ? "Earlier steps" : "Start");
    for (const Value& label : history["undo"].items() | std::views::reverse) {
      add(qt(label.as_string()));
    }
    for (const Value& label : history["redo"].items()) {
      add(qt(label.as_string()));
    }
    list_->setCurrentItem(list_->topLevelItem(now_));
    memory_->setText(QString("Undo holds %1 MB of its %2.")
                         .arg(history["bytes"].as_number() / (1 << 20), 0, 'f', 1)
                         .arg(bench().session().options().undo_bytes >> 20));
  }

  void go_to(int row) {
    while (now_ != row && bench().call(row < now_ ? "undo" : "redo")) {
      now_ += row < now_ ? -1 : 1;
    }
  }

  QTreeWidget* list_;
  QLabel* memory_;
  int now_ = 0;
};

}  // namespace

Panel* make_history(Desk& desk) {
  return new HistoryPanel(desk);
}

}  // namespace orrery::editor::detail
