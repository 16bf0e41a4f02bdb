#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/mind/module.hpp>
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

QString hundredths(const Value& number) {
  return QString::number(number.as_number(), 'f', 2);
}

/// "hunger 0.40, company 0.12"
QString levels_in_words(const Value& levels) {
  QStringList parts;
  for (const auto& [name, level] : levels.members()) {
    parts.append(qt(name.view()) + " " + hundredths(level));
  }
  return parts.join(", ");
}

QString mind_summary(const Value& report) {
  const Value& intention = report["intention"];
  QStringList plan;
  for (const Value& action : intention["plan"].items()) {
    plan.append(qt(action.as_string()));
  }
  QStringList lines{intention.is_null()
                        ? QString("It is set on nothing.")
                        : QString("%1 %2: %3")
                              .arg(qt(intention["goal"].as_string()),
                                   qt(intention["target"].as_string()), plan.join(" › "))
                              .replace(" :", ":")};
  const QString emotions = levels_in_words(report["emotions"]);
  lines.append("Mood " + hundredths(report["mood"]) + (emotions.isEmpty() ? "" : "; " + emotions));
  if (!report["needs"].members().empty()) {
    lines.append("Needs: " + levels_in_words(report["needs"]));
  }
  return lines.join('\n');
}

/// Shows the selected entity's mind, and why it last acted, or why it holds what is clicked.
class MindPanel final : public Panel {
 public:
  explicit MindPanel(Desk& desk)
      : Panel(desk),
        summary_(paragraph({})),
        beliefs_(table_list("Beliefs", {"Believes", "Sure", "Since it"}, 0)),
        bonds_(table_list("Bonds", {"Feels about", "Trust", "Fear", "Fond", "Other"}, 0)),
        reasons_(paragraph({})),
        back_(text_button("Explain the Last Action", [this] { ask({}); }, "undo-2")) {
    summary_->setAccessibleName("Mind summary");
    summary_->setMinimumHeight(3 * summary_->fontMetrics().lineSpacing());
    reasons_->setAccessibleName("Explanation");
    bonds_->setMaximumHeight(130);
    for (const auto& [list, key] : {std::pair(beliefs_, "beliefs"), std::pair(bonds_, "bonds")}) {
      connect(list, &QTreeWidget::itemClicked, this, [this, list, key](QTreeWidgetItem* row) {
        const Value& step = report_[key].items()[list->indexOfTopLevelItem(row)]["step"];
        ask(static_cast<std::uint32_t>(step.as_number()));
      });
    }
    hold(column_of({summary_, beliefs_, bonds_, row_of({back_, nullptr}),
                    scrolling(column_of({reasons_, nullptr}))},
                   8, 6));
  }

 private:
  void follow(const Changes& changes) override {
    if (!changes.world && !changes.selection && !changes.play) {
      return;
    }
    const Entity selected = bench().selection().primary();
    question_ = selected == question_.entity && !changes.play ? question_ : MindQuestion{selected};
    const bool has_mind = world().has<Mind>(selected);
    const Result<Value> found = has_mind ? inspect_mind(world(), selected) : Value();
    report_ = found.value_or(Value());
    summary_->setText(!has_mind ? "Select an entity that has a Mind."
                      : !found  ? as_sentences(found.error())
                                : qt(title_of(world(), selected)) + ". " + mind_summary(report_));
    std::vector<QStringList> rows;
    for (const Value& belief : report_["beliefs"].items()) {
      const std::string_view source = belief["source"].as_string();
      rows.push_back({qt(belief["text"].as_string()), hundredths(belief["certainty"]),
                      source == "told" ? "was told" : qt(source)});
    }
    show_rows(*beliefs_, std::exchange(rows, {}));
    for (const Value& bond : report_["bonds"].items()) {
      rows.push_back(
          {qt(bond["entity"].as_string()), hundredths(bond["trust"]), hundredths(bond["fear"]),
           hundredths(bond["attachment"]),
           hundredths(bond["significance"].as_number() + bond["atmosphere"].as_number())});
    }
    show_rows(*bonds_, rows);
    ask(question_.step);
  }

  void ask(std::optional<std::uint32_t> step) {
    question_.step = step;
    back_->setEnabled(step.has_value());
    const Result<Value> answer =
        report_.is_null() || step == 0 ? Value() : explain_mind(world(), question_);
    QStringList lines{step == 0 ? "It has felt so from the start."
                      : !answer ? "Nothing to explain: " + qt(answer.error().message) + "."
                                : ""};
    for (const Value found = answer.value_or(Value()); const Value& link : found["chain"].items()) {
      lines.append(
          QString("%1  %2.").arg(link["tick"].as_number()).arg(qt(link["text"].as_string())));
    }
    reasons_->setText(lines.join('\n').trimmed());
  }

  QLabel* summary_;
  QTreeWidget* beliefs_;
  QTreeWidget* bonds_;
  QLabel* reasons_;
  QPushButton* back_;
  Value report_;
  MindQuestion question_;
};

}  // namespace

Panel* make_mind_panel(Desk& desk) {
  return new MindPanel(desk);
}

}  // namespace orrery::editor::detail
