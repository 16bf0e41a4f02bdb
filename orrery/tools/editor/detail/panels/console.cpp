#include <orrery/base/core/value.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/log_book.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QList>
#include <QMenu>
#include <QScrollBar>
#include <QString>
#include <QTime>
#include <QToolButton>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <array>
#include <cstdint>
#include <map>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

namespace orrery::editor::detail {
namespace {

enum ConsoleRole : std::uint16_t { file_role = Qt::UserRole, line_role };
enum ConsoleColumn : std::uint8_t { message_column, count_column, source_column, time_column };

constexpr std::array<double, 4> ages{0, 10, 60, 600};

class Console final : public Panel {
 public:
  explicit Console(Desk& desk)
      : Panel(desk),
        search_(search_box("Search the console", [this] { restart(); })),
        severity_(drop_down("Severity", {"All", "Warnings", "Errors"}, [this] { restart(); })),
        subsystem_(drop_down("Subsystem", {"Any subsystem"}, [this] { restart(); })),
        language_(drop_down("Language", {"Any language"}, [this] { restart(); })),
        process_(drop_down("Process", {"Any process", "editor", "game", "player"},
                           [this] { restart(); })),
        age_(drop_down("Time", {"Any time", "Last 10 s", "Last minute", "Last 10 min"},
                       [this] { restart(); })),
        list_(tree_list("Messages", {"Message", "Times", "From", "Last"})) {
    // It listens while it is hidden too.
    desk.bench.listen([this](const Changes& changes) {
      for (const Value& record : changes.log) {
        const LogBook::Entry& entry = book_.add(record, wall_seconds());
        offer(*subsystem_, entry.subsystem);
        offer(*language_, entry.language);
        behind_ = true;
      }
    });
    desk.actions.add({"console.clear", "Clear the Console", "eraser", "Ctrl+L"},
                     [this] { book_ = {}, restart(); });
    list_->setRootIsDecorated(true);
    list_->setExpandsOnDoubleClick(false);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(message_column, QHeaderView::Stretch);
    list_->setColumnWidth(count_column, 52);
    list_->setColumnWidth(source_column, 120);
    list_->setColumnWidth(time_column, 70);
    connect(list_, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* row) { open(*row); });
    connect(list_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* row) {
      if (row->parent() != nullptr) {
        open(*row);
      }
    });
    add_context_menu(*list_, [this](QMenu& menu) {
      menu.addAction(icon_named("copy"), "Copy", this, [this] { copy_rows(); });
      this->desk().actions.add_to(menu, {"console.clear"});
    });
    for (QComboBox* box : {severity_, subsystem_, language_, process_, age_}) {
      box->setMinimumWidth(50);
    }
    hold(column_of({row_of({search_, severity_, subsystem_, language_, process_, age_,
                            action_button(desk.actions["console.clear"])},
                           6),
                    list_}));
    setFocusProxy(list_);
  }

  [[nodiscard]] bool settled() const override { return !behind_ || bench().playing(); }

 private:
  static void offer(QComboBox& box, const std::string& choice) {
    if (!choice.empty() && box.findText(qt(choice)) < 0) {
      box.addItem(qt(choice));
    }
  }

  void restart() {
    list_->clear();
    rows_.clear();
    behind_ = true;
    next_list_ = 0;
  }

  [[nodiscard]] LogFilter filter() const {
    const auto chosen = [](const QComboBox* box) {
      return box->currentIndex() > 0 ? utf8(box->currentText()) : "";
    };
    const double age = ages.at(age_->currentIndex());
    return {std::array{Severity::debug, Severity::warning, Severity::error}.at(
                severity_->currentIndex()),
            chosen(subsystem_),
            chosen(language_),
            chosen(process_),
            age > 0 ? wall_seconds() - age : 0,
            utf8(search_->text())};
  }

  void advance() override {
    if ((!behind_ && age_->currentIndex() == 0) || wall_seconds() < next_list_) {
      return;
    }
    behind_ = false;
    next_list_ = wall_seconds() + 0.1;
    const QScrollBar& bar = *list_->verticalScrollBar();
    const bool at_end = bar.value() == bar.maximum();
    const LogFilter wanted = filter();
    std::map<std::uint64_t, QTreeWidgetItem*> kept;
    for (const LogBook::Entry& entry : book_.entries()) {
      if (wanted.passes(entry)) {
        const auto old = rows_.extract(entry.number);
        QTreeWidgetItem* row = kept[entry.number] = old ? old.mapped() : make_row(entry);
        if (const QString count = QString::number(entry.count);
            !old || (entry.count > 1 && row->text(count_column) != count)) {
          show_message(*row, entry);
          row->setText(count_column, entry.count > 1 ? count : "");
          row->setText(
              time_column,
              QTime::currentTime().addSecs(qRound(entry.time - wall_seconds())).toString());
        }
      }
    }
    qDeleteAll(std::exchange(rows_, std::move(kept)) | std::views::values |
               std::ranges::to<std::vector>());
    if (at_end) {
      list_->scrollToBottom();
    }
  }

  /// What a script prints, and an error, say all by themselves. The engine's notes need their
  /// fields.
  static void show_message(QTreeWidgetItem& row, const LogBook::Entry& entry) {
    const QString message = qt(entry.message).left(4000);
    const QString whole =
        entry.details.empty() ? message : message + " (" + qt(entry.details) + ')';
    const bool terse = entry.frames.empty() && entry.severity < Severity::warning;
    row.setText(message_column, (terse ? whole : message).left(1000).replace('\n', ' '));
    row.setToolTip(message_column, as_tip(whole));
  }

  QTreeWidgetItem* make_row(const LogBook::Entry& entry) {
    const auto lead_to = [](QTreeWidgetItem& row, const LogBook::Frame& frame) {
      row.setData(0, file_role, qt(frame.file));
      row.setData(0, line_role, frame.line);
    };
    auto* row = new QTreeWidgetItem(list_, {"", "", qt(entry.process + " · " + entry.subsystem)});
    row->setIcon(0, entry.severity == Severity::error ? icon_named("circle-x", Shade::danger)
                    : entry.severity == Severity::warning
                        ? icon_named("triangle-alert", Shade::warning)
                        : icon_named("info", Shade::faint));
    for (const int column : {count_column, source_column, time_column}) {
      row->setForeground(column, shade(Shade::faint));
    }
    if (!entry.hint.empty()) {
      auto* hint = new QTreeWidgetItem(row, {qt(entry.hint)});
      hint->setForeground(0, shade(Shade::faint));
      hint->setToolTip(0, as_tip(qt(entry.hint)));
    }
    for (const LogBook::Frame& frame : entry.frames) {
      auto* link = new QTreeWidgetItem(
          row, {QString("%1:%2").arg(qt(frame.file), QString::number(frame.line))});
      link->setForeground(0, shade(Shade::accent));
      lead_to(*link, frame);
      lead_to(*row, entry.frames.front());
    }
    row->setExpanded(entry.severity == Severity::error);
    return row;
  }

  void open(const QTreeWidgetItem& row) {
    if (const QString file = row.data(0, file_role).toString(); !file.isEmpty()) {
      open_file(desk(), utf8(file), row.data(0, line_role).toInt());
    }
  }

  void copy_rows() {
    QList<QString> lines;
    for (const QTreeWidgetItem* row : list_->selectedItems()) {
      lines.append(row->text(0));
    }
    QApplication::clipboard()->setText(lines.join('\n'));
  }

  void follow(const Changes& changes) override {
    if (changes.preferences) {
      restart();
    }
  }

  QLineEdit* search_;
  QComboBox* severity_;
  QComboBox* subsystem_;
  QComboBox* language_;
  QComboBox* process_;
  QComboBox* age_;
  QTreeWidget* list_;
  LogBook book_;
  std::map<std::uint64_t, QTreeWidgetItem*> rows_;
  bool behind_ = false;
  double next_list_ = 0;
};

}  // namespace

Panel* make_console(Desk& desk) {
  return new Console(desk);
}

}  // namespace orrery::editor::detail
