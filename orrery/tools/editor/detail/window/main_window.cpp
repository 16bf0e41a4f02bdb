#include <orrery/base/core/result.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/editor/detail/window/main_window.hpp>
#include <orrery/tools/editor/detail/window/menus.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/preferences.hpp>

#include <QApplication>
#include <QByteArray>
#include <QLayout>
#include <QMenuBar>
#include <QPalette>
#include <QScreen>
#include <QSizePolicy>
#include <QString>
#include <QWidget>
#include <algorithm>
#include <string_view>
#include <utility>

namespace orrery::editor::detail {

MainWindow::MainWindow(Workbench& bench, std::optional<QSize> size)
    : desk_{bench, *this},
      message_(plain_label({}, Shade::faint)),
      summary_(plain_label({}, Shade::faint)),
      keeps_layout_(!size) {
  add_scene_actions(desk_);
  add_entity_actions(desk_);
  add_prefab_actions(desk_);
  add_play_actions(desk_);
  add_debug_actions(desk_);
  add_export_action(desk_);
  Docks& docks = docks_.emplace(desk_);
  panels_ = {make_scene_tabs(desk_), make_notices(desk_), make_timeline(desk_)};
  fill_menu_bar(desk_, *menuBar(), docks.action_ids());

  message_->setAccessibleName("Status");
  message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QWidget* status = row_of({message_, summary_});
  status->layout()->setContentsMargins(10, 0, 10, 5);
  summary_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  setCentralWidget(column_of({make_top_bar(desk_, panels_[0]), panels_[1], docks.widget(),
                              strip_of(column_of({panels_[2], status}))}));
  panels_.append_range(docks.panels());

  bench.listen([this](const Changes& changes) { follow(changes); });
  follow({.scenes = true, .preferences = true});
  resize(size.value_or(QSize(1600, 940).boundedTo(screen()->availableSize())));
  const bool restored = keeps_layout_ && restore_layout();
  show();
  if (!restored) {
    docks.take_default_sizes();
  }
  docks.show("Scene");
  activateWindow();
}

MainWindow::~MainWindow() {
  // The panels use the desk, which would otherwise go first.
  delete centralWidget();
  qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::pump() {
  desk_.bench.poll();
  if (const bool playing = desk_.bench.playing(); std::exchange(was_playing_, playing) &&
                                                  !playing && !leaving_ &&
                                                  QApplication::activeModalWidget() == nullptr) {
    desk_.show_panel("Scene");
  }
  for (Panel* panel : panels_) {
    panel->pump();
  }
}

bool MainWindow::settled() const {
  return desk_.bench.idle() && std::ranges::all_of(panels_, [](const Panel* panel) {
           return !panel->isVisible() || (panel->caught_up() && panel->settled());
         });
}

void MainWindow::follow(const Changes& changes) {
  // Actions go by it, so it does not wait for a panel to be showing.
  if (changes.other_scene) {
    desk_.shape_editing.follow(desk_.bench.world(), {});
  }
  desk_.shape_editing.follow(desk_.bench.world(), desk_.bench.selection().primary());
  const Workbench& bench = desk_.bench;
  for (Panel* panel : panels_) {
    panel->note(changes);
  }
  if (changes.preferences) {
    apply_theme(bench.preferences().theme);
    desk_.actions.set_shortcuts(bench.preferences().shortcuts);
  }
  if (changes.scenes) {
    setWindowTitle(QString("%1%2 - %3 - Orrery")
                       .arg(qt(file_name(bench.document().path)),
                            bench.scenes().front().unsaved ? " •" : "", qt(bench.project().name)));
  }
  if (changes.world || changes.selection || changes.scenes) {
    const std::size_t chosen = bench.selection().entities().size();
    summary_->setText((chosen > 0 ? QString("%1 selected of ").arg(chosen) : "") +
                      QString("%1 entities").arg(bench.world().entity_count()));
  }
  for (const Value& record : changes.log) {
    if (record["severity"] == "error" || record["severity"] == "warning" ||
        record["subsystem"] == "editor") {
      show_status(record);
    }
  }
  desk_.actions.refresh();
}

void MainWindow::show_status(const Value& record) {
  const std::string_view severity = record["severity"].as_string();
  const QPalette::ColorRole unless_error =
      severity == "warning" ? QPalette::LinkVisited : QPalette::PlaceholderText;
  const QString hint = qt(record["hint"].as_string());
  message_->setForegroundRole(severity == "error" ? QPalette::BrightText : unless_error);
  message_->setText((qt(record["message"].as_string()) + (hint.isEmpty() ? "" : ". " + hint))
                        .left(400)
                        .replace('\n', ' '));
}

bool MainWindow::restore_layout() {
  const Value kept = read_file(user_file("layout.json")).and_then(parse_json).value_or(Value());
  restoreGeometry(QByteArray::fromBase64(qt(kept["window"].as_string()).toLatin1()));
  return docks_->restore(qt(kept["docks"].as_string()).toUtf8());
}

void MainWindow::keep_layout() const {
  const Value layout = Value::object({{"kind", "layout"},
                                      {"version", 1},
                                      {"window", saveGeometry().toBase64().toStdString()},
                                      {"docks", docks_->layout().toStdString()}});
  if (const Result<> kept = write_file(user_file("layout.json"), write_json(layout)); !kept) {
    desk_.bench.report(kept.error(), Severity::warning);
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->ignore();
  // What is still being typed counts as an edit.
  if (QWidget* focus = QApplication::focusWidget()) {
    focus->clearFocus();
  }
  confirm_leaving(desk_, [this] {
    leaving_ = true;
    if (keeps_layout_) {
      keep_layout();
    }
    desk_.bench.recovery().clear();
    QApplication::exit();
  });
}

}  // namespace orrery::editor::detail
