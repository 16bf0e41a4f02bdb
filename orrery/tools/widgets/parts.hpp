#pragma once

#include <orrery/tools/widgets/theme.hpp>

#include <functional>
#include <string_view>

class QAction;
class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;
class QPushButton;
class QString;
class QToolButton;
class QTreeWidget;
class QWidget;

// Small widgets, made alike everywhere. A `name` is what a screen reader says. Each belongs to the
// widget that it is put in.

template <class T>
class QList;  // Qt
namespace orrery::editor {

/// Its text is never taken for markup. The ink is text, faint, accent, warning or danger.
QLabel* plain_label(const QString& text, Shade ink = Shade::text);
/// Likewise, and it wraps.
QLabel* paragraph(const QString& text, Shade ink = Shade::text);

QPushButton* text_button(const QString& text, std::function<void()> pressed,
                         std::string_view icon = {});
QToolButton* icon_button(std::string_view icon, const QString& name, std::function<void()> pressed);
QToolButton* action_button(QAction* action);
/// `fill` is called each time that the menu opens.
QToolButton* menu_button(std::string_view icon, const QString& name,
                         std::function<void(QMenu&)> fill);

QLineEdit* search_box(const QString& name, std::function<void()> changed);
QComboBox* drop_down(const QString& name, const QList<QString>& choices,
                     std::function<void()> chosen);
/// With one column, it has no header.
QTreeWidget* tree_list(const QString& name, const QList<QString>& columns);
QWidget* scrolling(QWidget* contents);

/// Side by side, and one above another. A null stands for space that stretches.
QWidget* row_of(std::initializer_list<QWidget*> widgets, int margin = 0);
QWidget* column_of(std::initializer_list<QWidget*> widgets, int margin = 0, int spacing = 0);

/// For a strip between the panels: it has the window's shade, and no more height than it needs.
QWidget* strip_of(QWidget* contents);

/// Opens a menu at the pointer, or for the menu key at the current row.
void add_context_menu(QWidget& widget, std::function<void(QMenu&)> fill);

}  // namespace orrery::editor
