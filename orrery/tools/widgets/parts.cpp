#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>

#include <QAbstractItemView>
#include <QAbstractScrollArea>
#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QList>
#include <QMenu>
#include <QObject>
#include <QPaintEvent>
#include <QPainter>
#include <QPalette>
#include <QPoint>
#include <QPushButton>
#include <QScrollArea>
#include <QSizePolicy>
#include <QString>
#include <QToolButton>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <QWidget>

namespace orrery::editor {
namespace {

QWidget* box_of(QBoxLayout::Direction direction, std::initializer_list<QWidget*> widgets,
                int margin, int spacing) {
  auto* box = new QWidget;
  auto* layout = new QBoxLayout(direction, box);
  layout->setContentsMargins(margin, margin, margin, margin);
  layout->setSpacing(spacing);
  for (QWidget* widget : widgets) {
    if (widget == nullptr) {
      layout->addStretch(1);
    } else {
      layout->addWidget(widget);
    }
  }
  return box;
}

class Strip final : public QWidget {
  void paintEvent(QPaintEvent*) override { QPainter(this).fillRect(rect(), shade(Shade::window)); }
};

QToolButton* flat_button(std::string_view icon, const QString& name) {
  auto* button = new QToolButton;
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::TabFocus);
  button->setIcon(icon_named(icon));
  button->setAccessibleName(name);
  button->setToolTip(as_tip(name));
  return button;
}

}  // namespace

QLabel* plain_label(const QString& text, Shade ink) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  switch (ink) {
    case Shade::faint:
      label->setForegroundRole(QPalette::PlaceholderText);
      break;
    case Shade::accent:
      label->setForegroundRole(QPalette::Link);
      break;
    case Shade::warning:
      label->setForegroundRole(QPalette::LinkVisited);
      break;
    case Shade::danger:
      label->setForegroundRole(QPalette::BrightText);
      break;
    default:
      break;
  }
  return label;
}

QLabel* paragraph(const QString& text, Shade ink) {
  QLabel* label = plain_label(text, ink);
  label->setWordWrap(true);
  label->setMinimumWidth(40);
  return label;
}

QPushButton* text_button(const QString& text, std::function<void()> pressed,
                         std::string_view icon) {
  auto* button = new QPushButton(icon_named(icon), text);
  button->setAccessibleName(text);
  button->setAutoDefault(false);
  QObject::connect(button, &QPushButton::clicked, button, std::move(pressed));
  return button;
}

QToolButton* icon_button(std::string_view icon, const QString& name,
                         std::function<void()> pressed) {
  QToolButton* button = flat_button(icon, name);
  QObject::connect(button, &QToolButton::clicked, button, std::move(pressed));
  return button;
}

QToolButton* action_button(QAction* action) {
  QToolButton* button = flat_button({}, action->text());
  button->setDefaultAction(action);
  return button;
}

QToolButton* menu_button(std::string_view icon, const QString& name,
                         std::function<void(QMenu&)> fill) {
  QToolButton* button = flat_button(icon, name);
  QObject::connect(button, &QToolButton::clicked, button, [button, fill = std::move(fill)] {
    auto* menu = new QMenu(button->window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setAccessibleName("Menu");
    fill(*menu);
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
  });
  return button;
}

QLineEdit* search_box(const QString& name, std::function<void()> changed) {
  auto* box = new QLineEdit;
  box->setAccessibleName(name);
  box->setPlaceholderText(name);
  box->setClearButtonEnabled(true);
  box->addAction(icon_named("search", Shade::faint), QLineEdit::LeadingPosition);
  QObject::connect(box, &QLineEdit::textChanged, box, std::move(changed));
  return box;
}

QComboBox* drop_down(const QString& name, const QList<QString>& choices,
                     std::function<void()> chosen) {
  auto* box = new QComboBox;
  box->setAccessibleName(name);
  box->setFocusPolicy(Qt::StrongFocus);
  box->view()->setAccessibleName("Choices");
  box->addItems(choices);
  QObject::connect(box, &QComboBox::activated, box, std::move(chosen));
  return box;
}

QTreeWidget* tree_list(const QString& name, const QList<QString>& columns) {
  auto* tree = new QTreeWidget;
  tree->setAccessibleName(name);
  tree->setHeaderLabels(columns);
  tree->setHeaderHidden(columns.size() == 1);
  tree->setRootIsDecorated(false);
  tree->setUniformRowHeights(true);
  tree->setFrameShape(QFrame::NoFrame);
  tree->setAllColumnsShowFocus(true);
  return tree;
}

QWidget* scrolling(QWidget* contents) {
  auto* area = new QScrollArea;
  area->setFrameShape(QFrame::NoFrame);
  area->setFocusPolicy(Qt::NoFocus);
  area->setWidgetResizable(true);
  area->setWidget(contents);
  return area;
}

QWidget* row_of(std::initializer_list<QWidget*> widgets, int margin) {
  return box_of(QBoxLayout::LeftToRight, widgets, margin, 4);
}

QWidget* column_of(std::initializer_list<QWidget*> widgets, int margin, int spacing) {
  return box_of(QBoxLayout::TopToBottom, widgets, margin, spacing);
}

QWidget* strip_of(QWidget* contents) {
  auto* strip = new Strip;
  strip->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  auto* layout = new QVBoxLayout(strip);
  layout->setContentsMargins({});
  layout->addWidget(contents);
  return strip;
}

void add_context_menu(QWidget& widget, std::function<void(QMenu&)> fill) {
  widget.setContextMenuPolicy(Qt::CustomContextMenu);
  QObject::connect(
      &widget, &QWidget::customContextMenuRequested, &widget,
      [&widget, fill = std::move(fill)](const QPoint& place) {
        const auto* area = qobject_cast<QAbstractScrollArea*>(&widget);
        auto* menu = new QMenu(widget.window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->setAccessibleName("Menu");
        fill(*menu);
        menu->popup((area != nullptr ? area->viewport() : &widget)->mapToGlobal(place));
      });
}

}  // namespace orrery::editor
