#pragma once

#include <QStringList>
#include <span>

class QTreeWidget;

namespace orrery::editor::detail {

/// Has a flat list show these rows. Those that it has are kept, and with them what is selected and
/// how far it is scrolled, so it can follow a running game.
void show_rows(QTreeWidget& list, std::span<const QStringList> rows);

/// A flat list whose column `wide` takes the room that the others leave.
QTreeWidget* table_list(const QString& name, const QStringList& columns, int wide);

}  // namespace orrery::editor::detail
