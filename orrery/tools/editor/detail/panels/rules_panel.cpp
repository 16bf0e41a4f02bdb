#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/sim/logic/formula.hpp>
#include <orrery/sim/rules/rules.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/live_rows.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <vector>

namespace orrery::editor::detail {
namespace {

/// Shows the selected entity's rules, how often each has fired, and its variables.
class RulesPanel final : public Panel {
 public:
  explicit RulesPanel(Desk& desk)
      : Panel(desk),
        summary_(paragraph({})),
        rules_(table_list("Rule list", {"Rule", "When", "Fired"}, 0)),
        variables_(table_list("Rule variables", {"Variable", "Value"}, 1)),
        edit_(text_button("Edit Rules", [this] { open(0); }, "pencil")) {
    summary_->setAccessibleName("Rules summary");
    variables_->setMaximumHeight(180);
    connect(rules_, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* row) {
      open(static_cast<int>(
          report_["rules"].items()[rules_->indexOfTopLevelItem(row)]["line"].as_number()));
    });
    hold(column_of({summary_, rules_, variables_, row_of({edit_, nullptr})}, 8, 6));
  }

 private:
  void follow(const Changes& changes) override {
    if (!changes.world && !changes.selection && !changes.play) {
      return;
    }
    const Entity selected = bench().selection().primary();
    const bool has_rules = world().has<Rules>(selected);
    const Result<Value> found = has_rules ? inspect_rules(world(), selected) : Value();
    report_ = found.value_or(Value());
    std::vector<QStringList> rows;
    double fired = 0;
    for (const Value& rule : report_["rules"].items()) {
      rows.push_back({qt(rule["name"].as_string()), qt(rule["when"].as_string()),
                      QString::number(rule["fired"].as_number(), 'f', 0)});
      fired += rule["fired"].as_number() > 0 ? 1 : 0;
    }
    summary_->setText(!has_rules ? "Select an entity that has Rules."
                      : !found   ? as_sentences(found.error())
                                 : QString("%1: %2 of %3 rules have fired.")
                                       .arg(qt(title_of(world(), selected)), QString::number(fired),
                                            QString::number(rows.size())));
    show_rows(*rules_, std::exchange(rows, {}));
    for (const auto& [name, value] : report_["variables"].members()) {
      rows.push_back({qt(name.view()), qt(logic::to_text(world(), logic::Datum::of(value)))});
    }
    show_rows(*variables_, rows);
    edit_->setEnabled(!report_.is_null());
  }

  void open(int line) { open_file(desk(), std::string(report_["source"].as_string()), line); }

  QLabel* summary_;
  QTreeWidget* rules_;
  QTreeWidget* variables_;
  QPushButton* edit_;
  Value report_;
};

}  // namespace

Panel* make_rules_panel(Desk& desk) {
  return new RulesPanel(desk);
}

}  // namespace orrery::editor::detail
