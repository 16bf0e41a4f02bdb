#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/sim/behavior/behavior.hpp>
#include <orrery/sim/logic/formula.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStringList>
#include <QTreeWidget>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace orrery::editor::detail {
namespace {

/// "chase: move_to foe, while foe"
QString node_caption(const Value& node) {
  QString caption = node["name"].is_null() ? QString() : qt(node["name"].as_string()) + ": ";
  caption += qt(node["kind"].as_string());
  caption += node["about"].is_null() ? QString() : " " + qt(node["about"].as_string());
  for (const char* guard : {"if", "when", "while"}) {
    caption += node[guard].is_null() ? QString()
                                     : QString(", %1 %2").arg(guard, qt(node[guard].as_string()));
  }
  return caption;
}

std::pair<std::string_view, Shade> node_mark(std::string_view status) {
  if (status == "running") {
    return {"play", Shade::accent};
  }
  if (status == "succeeded") {
    return {"check", Shade::good};
  }
  return status == "failed"    ? std::pair("x", Shade::danger)
         : status == "aborted" ? std::pair("minus", Shade::warning)
                               : std::pair("dot", Shade::faint);
}

/// Shows the selected entity's tree, in the scene or in the game while one is played.
class BehaviorPanel final : public Panel {
 public:
  explicit BehaviorPanel(Desk& desk)
      : Panel(desk),
        summary_(paragraph({})),
        nodes_(tree_list("Behavior tree", {"Node"})),
        blackboard_(tree_list("Blackboard", {"Variable", "Value"})),
        restart_(text_button(
            "Restart Tree",
            [this] { bench().call_shown("behavior.restart", Value::object({{"entity", shown_}})); },
            "refresh-cw")) {
    summary_->setAccessibleName("Running branch");
    nodes_->setRootIsDecorated(true);
    nodes_->setIndentation(14);
    nodes_->header()->setStretchLastSection(false);
    nodes_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    blackboard_->setRootIsDecorated(false);
    blackboard_->setMaximumHeight(180);
    summary_->setMinimumHeight(2 * summary_->fontMetrics().lineSpacing());
    connect(nodes_, &QTreeWidget::itemActivated, this, [&desk](const QTreeWidgetItem* item) {
      open_file(desk, utf8(item->data(0, Qt::UserRole).toString()),
                item->data(0, Qt::UserRole + 1).toInt());
    });
    hold(column_of({summary_, nodes_, blackboard_, row_of({restart_, nullptr})}, 8, 6));
  }

 private:
  void follow(const Changes& changes) override {
    if (!changes.world && !changes.selection && !changes.play) {
      return;
    }
    shown_ = bench().selection().primary();
    const bool has_tree = world().has<Behavior>(shown_);
    const Result<Value> found = has_tree ? inspect_behavior(world(), shown_) : Value();
    const Value report = found.value_or(Value());
    QStringList branch;
    for (const Value& name : report["running"].items()) {
      branch.append(qt(name.as_string()));
    }
    summary_->setText(!has_tree ? "Select an entity that has a Behavior."
                      : !found  ? as_sentences(found.error())
                                : qt(title_of(world(), shown_)) + ": " +
                                      (branch.isEmpty() ? "nothing runs." : branch.join(" → ")));
    restart_->setEnabled(!report.is_null() && bench().playing());
    show_nodes(report["nodes"].items());
    show_blackboard(report["blackboard"].members());
  }

  /// The rows stay while the tree does, and with them what is folded and how far it is scrolled.
  void show_nodes(std::span<const Value> nodes) {
    QStringList outline;
    for (const Value& node : nodes) {
      outline.append(QString::number(node["depth"].as_number()) + node_caption(node));
    }
    if (std::exchange(outline_, outline) != outline) {
      nodes_->clear();
      rows_.clear();
      std::vector<QTreeWidgetItem*> above{nodes_->invisibleRootItem()};
      for (const Value& node : nodes) {
        above.resize(static_cast<std::size_t>(node["depth"].as_number()) + 1);
        rows_.push_back(new QTreeWidgetItem(above.back(), {node_caption(node)}));
        above.push_back(rows_.back());
      }
      nodes_->expandAll();
    }
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      QTreeWidgetItem& row = *rows_[at];
      const std::string_view status = nodes[at]["status"].as_string();
      row.setData(0, Qt::UserRole, qt(nodes[at]["file"].as_string()));
      row.setData(0, Qt::UserRole + 1, static_cast<int>(nodes[at]["line"].as_number()));
      if (row.toolTip(0) != qt(status)) {
        const auto [icon, ink] = node_mark(status);
        row.setToolTip(0, qt(status));
        row.setIcon(0, icon_named(icon, ink));
        row.setFont(0, status == "running" ? strong_font() : font());
      }
    }
  }

  void show_blackboard(std::span<const Member> variables) {
    if (blackboard_->topLevelItemCount() != std::ssize(variables)) {
      blackboard_->clear();
    }
    int at = 0;
    for (const auto& [name, value] : variables) {
      QTreeWidgetItem* row = blackboard_->topLevelItem(at++);
      row = row != nullptr ? row : new QTreeWidgetItem(blackboard_);
      row->setText(0, qt(name.view()));
      row->setText(1, qt(logic::to_text(world(), logic::Datum::of(value))));
    }
  }

  QLabel* summary_;
  QTreeWidget* nodes_;
  QTreeWidget* blackboard_;
  QPushButton* restart_;
  std::vector<QTreeWidgetItem*> rows_;
  QStringList outline_;
  Entity shown_;
};

}  // namespace

Panel* make_behavior_panel(Desk& desk) {
  return new BehaviorPanel(desk);
}

}  // namespace orrery::editor::detail
