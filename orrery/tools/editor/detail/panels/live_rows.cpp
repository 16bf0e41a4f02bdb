#include <orrery/tools/editor/detail/panels/live_rows.hpp>
#include <orrery/tools/widgets/parts.hpp>

#include <QHeaderView>
#include <QTreeWidget>

namespace orrery::editor::detail {

void show_rows(QTreeWidget& list, std::span<const QStringList> rows) {
  while (list.topLevelItemCount() > std::ssize(rows)) {
    delete list.takeTopLevelItem(list.topLevelItemCount() - 1);
  }
  for (int at = 0; at < std::ssize(rows); ++at) {
    QTreeWidgetItem* row =
        at < list.topLevelItemCount() ? list.topLevelItem(at) : new QTreeWidgetItem(&list);
    for (int column = 0; column < rows[at].size(); ++column) {
      row->setText(column, rows[at][column]);
    }
  }
}

QTreeWidget* table_list(const QString& name, const QStringList& columns, int wide) {
  QTreeWidget* list = tree_list(name, columns);
  list->setRootIsDecorated(false);
  list->header()->setStretchLastSection(false);
  list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  list->header()->setSectionResizeMode(wide, QHeaderView::Stretch);
  return list;
}

}  // namespace orrery::editor::detail
