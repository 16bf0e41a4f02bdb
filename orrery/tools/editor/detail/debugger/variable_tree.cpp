#include <orrery/base/json/json.hpp>
#include <orrery/tools/editor/detail/debugger/variable_tree.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QList>
#include <QScrollBar>
#include <QSignalBlocker>

namespace orrery::editor::detail {
namespace {

constexpr qsizetype longest_summary = 600;

QString path_of_row(const QTreeWidgetItem* row) {
  return row != nullptr ? path_of_row(row->parent()) + '\n' + row->text(0) : QString();
}

/// Much as Lua would write it.
QString as_lua(const Value& value) {
  if (value.is_null()) {
    return "nil";
  }
  // The game sends these words in place of what it does not show.
  if (value == "function" || value == "{...}") {
    return qt(value.as_string());
  }
  if (!value.is_array() && !value.is_object()) {
    return qt(write_json(value));
  }
  QList<QString> parts;
  for (const Value& item : value.items()) {
    parts.append(as_lua(item));
  }
  for (const auto& [key, item] : value.members()) {
    parts.append(qt(key.view()) + " = " + as_lua(item));
  }
  return ('{' + parts.join(", ") + '}').left(longest_summary);
}

}  // namespace

VariableTree::VariableTree() {
  setAccessibleName("Variables");
  setHeaderLabels({"Variable", "Value"});
  setUniformRowHeights(true);
  setFrameShape(QFrame::NoFrame);
  setAllColumnsShowFocus(true);
  setIndentation(14);
  setColumnWidth(0, 130);
  const auto flip = [this](const QTreeWidgetItem* row) {
    if (const QString path = path_of_row(row); !flipped_.remove(path)) {
      flipped_.insert(path);
    }
  };
  connect(this, &QTreeWidget::itemExpanded, this, flip);
  connect(this, &QTreeWidget::itemCollapsed, this, flip);
}

void VariableTree::show_frame(const Value& frame, const Value& answer) {
  const QSignalBlocker quiet(this);
  const int scrolled = answer.is_null() ? verticalScrollBar()->value() : 0;
  clear();
  add_group("Expression", answer);
  add_group("Locals", frame["locals"]);
  add_group("Upvalues", frame["upvalues"]);
  doItemsLayout();
  verticalScrollBar()->setValue(scrolled);
}

void VariableTree::add_group(const QString& title, const Value& variables) {
  if (!variables.members().empty()) {
    auto* group = new QTreeWidgetItem(this, {title});
    group->setForeground(0, shade(Shade::faint));
    add_entries(*group, variables);
    unfold_as_before(*group, true);
  }
}

void VariableTree::add_entries(QTreeWidgetItem& parent, const Value& table) {
  const auto add = [&](const QString& name, const Value& value) {
    auto* row = new QTreeWidgetItem(&parent, {name, as_lua(value)});
    row->setFont(1, code_font());
    row->setToolTip(0, as_tip(name));
    row->setToolTip(1, as_tip(row->text(1)));
    add_entries(*row, value);
    unfold_as_before(*row, false);
  };
  for (const Value& item : table.items()) {
    add(QString("[%1]").arg(parent.childCount() + 1), item);
  }
  for (const auto& [key, value] : table.members()) {
    add(qt(key.view()), value);
  }
}

void VariableTree::unfold_as_before(QTreeWidgetItem& row, bool at_first) {
  if (row.childCount() > 0) {
    row.setExpanded(at_first != flipped_.contains(path_of_row(&row)));
  }
}

}  // namespace orrery::editor::detail
