#pragma once

#include <orrery/base/core/value.hpp>

#include <QSet>
#include <QString>
#include <QTreeWidget>

namespace orrery::editor::detail {

/// A stopped frame's variables. What the user has unfolded stays so from one stop to the next.
class VariableTree final : public QTreeWidget {
 public:
  VariableTree();

  /// `frame` is as debug.state has it, or null. `answer` is {expression: value}, or null.
  void show_frame(const Value& frame, const Value& answer);

 private:
  void add_group(const QString& title, const Value& variables);
  void add_entries(QTreeWidgetItem& parent, const Value& table);
  void unfold_as_before(QTreeWidgetItem& row, bool at_first);

  QSet<QString> flipped_;  ///< The paths of the rows that are not as they start.
};

}  // namespace orrery::editor::detail
