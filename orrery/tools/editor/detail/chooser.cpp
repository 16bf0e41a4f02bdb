#include <orrery/tools/editor/detail/chooser.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPaintEvent>
#include <QPainter>
#include <QPoint>
#include <QRect>
#include <QScreen>
#include <QSize>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>
#include <algorithm>
#include <ranges>

namespace orrery::editor::detail {
namespace {

class Chooser final : public QWidget {
 public:
  Chooser(QWidget& window, const QString& prompt,
          std::function<std::vector<Choice>(const QString&)> find)
      : QWidget(&window, Qt::Popup),
        find_(std::move(find)),
        search_(search_box(prompt, [this] { fill(); })),
        list_(tree_list("Choices", {"", ""})) {
    setAttribute(Qt::WA_DeleteOnClose);
    setAccessibleName(prompt);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(search_);
    layout->addWidget(list_);
    list_->setHeaderHidden(true);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(list_, &QTreeWidget::itemClicked, this, [this] { take(); });
    connect(search_, &QLineEdit::returnPressed, this, [this] { take(); });
    search_->setFocus();
    fill();
  }

 private:
  void fill() {
    choices_ = find_(search_->text());
    // What starts with the search is more likely meant than what only has it somewhere.
    std::ranges::stable_partition(choices_, [&](const Choice& choice) {
      return choice.text.startsWith(search_->text(), Qt::CaseInsensitive);
    });
    list_->clear();
    for (const Choice& choice : choices_ | std::views::take(most_choices)) {
      auto* row = new QTreeWidgetItem(list_, {choice.text, choice.aside});
      row->setIcon(0, choice.icon);
      row->setForeground(1, shade(Shade::faint));
      row->setToolTip(1, as_tip(choice.aside));
    }
    list_->resizeColumnToContents(0);
    list_->setColumnWidth(0, list_->columnWidth(0) + 12);
    list_->setCurrentItem(list_->topLevelItem(0));
  }

  void take() {
    if (const int row = list_->currentIndex().row(); row >= 0) {
      close();
      choices_[row].take();
    }
  }

  void keyPressEvent(QKeyEvent* event) override {
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp ||
        key == Qt::Key_PageDown) {
      QApplication::sendEvent(list_, event);
      event->accept();
    } else {
      QWidget::keyPressEvent(event);
    }
  }

  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setPen(shade(Shade::hover));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
  }

  std::function<std::vector<Choice>(const QString&)> find_;
  std::vector<Choice> choices_;
  QLineEdit* search_;
  QTreeWidget* list_;
};

}  // namespace

void open_chooser(QWidget& anchor, const QString& prompt,
                  std::function<std::vector<Choice>(const QString&)> find) {
  QWidget& window = *anchor.window();
  QRect place(anchor.mapToGlobal(anchor.rect().bottomLeft()),
              QSize(anchor.isWindow() ? 560 : 440, 380));
  if (anchor.isWindow()) {
    place.moveTopLeft(window.mapToGlobal(QPoint((window.width() - place.width()) / 2, 70)));
  }
  const QRect room = window.geometry().united(window.screen()->availableGeometry());
  place.moveRight(std::min(place.right(), room.right()));
  place.moveBottom(std::min(place.bottom(), room.bottom()));
  auto* chooser = new Chooser(window, prompt, std::move(find));
  chooser->setGeometry(place);
  chooser->show();
}

std::vector<Choice> entity_choices(const WorldView& world, const QString& search,
                                   FunctionRef<std::function<void()>(Entity)> taker) {
  std::vector<Choice> choices;
  for (const Entity entity : world.entities()) {
    if (const QString title = qt(title_of(world, entity)); has_words(title, search)) {
      const Entity parent = parent_of(world, entity);
      choices.push_back({title, parent ? "in " + qt(title_of(world, parent)) : QString(),
                         icon_named(icon_of(world, entity)), taker(entity)});
    }
    if (choices.size() + 1 == most_choices) {
      break;
    }
  }
  choices.push_back({"None", {}, icon_named("x"), taker({})});
  return choices;
}

}  // namespace orrery::editor::detail
