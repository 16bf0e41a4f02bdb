#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/window/locate.hpp>
#include <orrery/tools/widgets/text.hpp>

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QList>
#include <QMenu>
#include <QMenuBar>
#include <QModelIndex>
#include <QPoint>
#include <QRect>
#include <QScrollArea>
#include <QSize>
#include <QTabBar>
#include <QVariant>
#include <QWidget>
#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

namespace orrery::editor::detail {
namespace {

struct Spot {
  QWidget* widget = nullptr;
  QRect place;
  QString text;
};

/// An open menu or dialog is searched before what lies under it.
QWidget* widget_named(const QString& name) {
  QList<QWidget*> windows = QApplication::topLevelWidgets();
  windows.prepend(QApplication::activeModalWidget());
  windows.prepend(QApplication::activePopupWidget());
  windows.removeAll(nullptr);
  for (QWidget* window : windows) {
    for (QWidget* widget : QList{window} + window->findChildren<QWidget*>()) {
      if (widget->isVisible() && widget->window() == window && widget->accessibleName() == name) {
        return widget;
      }
    }
  }
  return nullptr;
}

QString row_text(const QModelIndex& index) {
  QString text = index.data().toString();
  for (int column = 1; index.siblingAtColumn(column).isValid(); ++column) {
    text += '\t' + index.siblingAtColumn(column).data().toString();
  }
  return text;
}

void add_rows(QAbstractItemView& view, const QModelIndex& parent, std::vector<QModelIndex>& rows) {
  for (int row = 0; row < view.model()->rowCount(parent); ++row) {
    if (const QModelIndex index = view.model()->index(row, 0, parent);
        !view.visualRect(index).isEmpty()) {
      rows.push_back(index);
      add_rows(view, index, rows);
    }
  }
}

QString text_of(QWidget& widget) {
  if (auto* view = qobject_cast<QAbstractItemView*>(&widget)) {
    std::vector<QModelIndex> rows;
    add_rows(*view, {}, rows);
    return QList<QString>(rows | std::views::transform(row_text) |
                          std::ranges::to<QList<QString>>())
        .join('\n');
  }
  const QVariant text = widget.property("text");
  return (text.isValid() ? text : widget.property("currentText")).toString();
}

template <class Menu>
std::optional<Spot> entry_in(Menu& menu, const QString& item) {
  for (QAction* action : menu.actions()) {
    if (action->text().remove('&') == item) {
      return Spot{&menu, menu.actionGeometry(action), item};
    }
  }
  return std::nullopt;
}

std::optional<Spot> item_in(QWidget& widget, const QString& item) {
  if (auto* view = qobject_cast<QAbstractItemView*>(&widget)) {
    std::vector<QModelIndex> rows;
    add_rows(*view, {}, rows);
    const auto row = std::ranges::find(
        rows, item, [](const QModelIndex& each) { return each.data().toString(); });
    if (row == rows.end()) {
      return std::nullopt;
    }
    view->scrollTo(*row);
    return Spot{view->viewport(), view->visualRect(*row), row_text(*row)};
  }
  if (auto* tabs = qobject_cast<QTabBar*>(&widget)) {
    for (int index = 0; index < tabs->count(); ++index) {
      if (tabs->tabText(index).startsWith(item)) {
        return Spot{tabs, tabs->tabRect(index), tabs->tabText(index)};
      }
    }
    return std::nullopt;
  }
  if (auto* menu = qobject_cast<QMenu*>(&widget)) {
    return entry_in(*menu, item);
  }
  if (auto* bar = qobject_cast<QMenuBar*>(&widget)) {
    return entry_in(*bar, item);
  }
  for (QWidget* above = &widget; above != nullptr; above = above->parentWidget()) {
    if (const auto* panel = dynamic_cast<Panel*>(above)) {
      return panel->place_of(utf8(item)).transform([&](QPoint point) {
        return Spot{above, {point, QSize(1, 1)}, item};
      });
    }
  }
  return std::nullopt;
}

}  // namespace

Result<Value> locate_widget(const QString& name, const QString& item) {
  QWidget* widget = widget_named(name);
  if (widget == nullptr) {
    return fail("unknown_value", "nothing that is showing is named '{}'", utf8(name))
        .hint("Its panel may be behind another: editor.do brings one forward.");
  }
  for (QWidget* above = widget; above != nullptr; above = above->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(above)) {
      area->ensureWidgetVisible(widget);
    }
  }
  const std::optional<Spot> spot =
      item.isEmpty() ? Spot{widget, widget->rect(), text_of(*widget)} : item_in(*widget, item);
  if (!spot) {
    return fail("unknown_value", "'{}' shows no '{}'", utf8(name), utf8(item))
        .hint("Without an item, a list's text is its rows.");
  }
  const qreal scale = widget->devicePixelRatio();
  const QPoint middle = spot->widget->mapToGlobal(spot->place.center()) * scale;
  const QSize size = spot->place.size() * scale;
  return Value::object({{"x", middle.x()},
                        {"y", middle.y()},
                        {"width", size.width()},
                        {"height", size.height()},
                        {"text", utf8(spot->text)},
                        {"enabled", widget->isEnabled()},
                        {"focused", widget->hasFocus()}});
}

}  // namespace orrery::editor::detail
