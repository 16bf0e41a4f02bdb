#include <orrery/base/files/files.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/editor/detail/chooser.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/debugger/source_view.hpp>
#include <orrery/tools/editor/detail/debugger/variable_tree.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalBlocker>
#include <QSplitter>
#include <QToolButton>
#include <QTreeWidget>
#include <algorithm>
#include <utility>

namespace orrery::editor::detail {
namespace {

/// A game that stops again sooner than this after Continue does not come to the front between.
constexpr double seconds_before_the_game_returns = 0.5;

QString file_and_line(std::string_view file, int line) {
  return QString("%1:%2").arg(qt(file_name(file)), QString::number(line));
}

int line_of_frame(const Value& frame) {
  return static_cast<int>(frame["line"].to_integer().value_or(0));
}

QString refusal_text(const Breakpoints::Point& point) {
  return point.refusal.empty() ? QString() : "Refused: " + qt(point.refusal);
}

class DebuggerPanel final : public Panel {
 public:
  explicit DebuggerPanel(Desk& desk)
      : Panel(desk),
        chooser_(text_button(
            "Choose a Script", [this] { choose_file(); }, "file-code")),
        status_(plain_label({}, Shade::faint)),
        source_(new SourceView([this](int line) { debugging().toggle(file_, line); })),
        stack_(tree_list("Call stack", {"Call stack", ""})),
        variables_(new VariableTree),
        points_(tree_list("Breakpoints", {"Breakpoints", ""})),
        expression_(new QLineEdit),
        fault_(paragraph({}, Shade::danger)) {
    add_actions();
    lay_out();
    connect(stack_, &QTreeWidget::currentItemChanged, this, [this] { show_frame(); });
    connect(stack_, &QTreeWidget::itemClicked, this, [this] { show_frame(); });
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
      connect(points_, signal, this, [this](const QTreeWidgetItem* row) {
        open(utf8(row->data(0, Qt::UserRole).toString()), row->data(1, Qt::UserRole).toInt());
      });
    }
    connect(expression_, &QLineEdit::returnPressed, this, [this] { evaluate(); });
    desk.show_source = [this](const std::string& path) {
      this->desk().show_panel("Debugger");
      open(path, 1);
    };
    // It listens while it is hidden too.
    desk.bench.listen([this](const Changes&) { come_forward(); });
  }

  /// Of a line, in the gutter.
  [[nodiscard]] std::optional<QPoint> place_of(std::string_view item) const override {
    const int line = qt(item).toInt();
    if (file_.empty() || line < 1 || line > source_->blockCount()) {
      return std::nullopt;
    }
    return source_->mapTo(this, source_->gutter_place(line));
  }

 private:
  [[nodiscard]] Debugging& debugging() const { return bench().debugging(); }

  [[nodiscard]] int frame_number() const { return std::max(stack_->currentIndex().row(), 0); }

  /// The selected one, or null.
  [[nodiscard]] Value frame() const {
    const std::span frames = stop_["frames"].items();
    return frame_number() < std::ssize(frames) ? frames[frame_number()] : Value();
  }

  void add_actions() {
    Actions& actions = desk().actions;
    actions.add({"debug.open", "Debug a Lua Script", "bug"}, [this] {
      desk().show_panel("Debugger");
      choose_file();
    });
    actions.add(
        {"debug.toggle", "Set or Clear a Breakpoint", "circle-dot", "Ctrl+B", this},
        [this] { debugging().toggle(file_, source_->current_line()); },
        [this] { return !file_.empty(); });
    actions.add(
        {"debug.edit", "Open in the Text Editor", "external-link"},
        [this] { open_file(desk(), file_, source_->current_line()); },
        [this] { return !file_.empty(); });
  }

  void lay_out() {
    const Actions& actions = desk().actions;
    chooser_->setFixedWidth(170);
    status_->setAccessibleName("Debugger status");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    status_->setIndent(6);
    source_->setPlaceholderText("Choose a Lua script, and click beside a line to stop there.");
    expression_->setAccessibleName("Expression");
    expression_->setPlaceholderText("Evaluate an expression in this frame");
    fault_->setAccessibleName("Expression fault");
    fault_->hide();
    stack_->setColumnWidth(0, 130);
    points_->setColumnWidth(0, 130);
    auto* side = new QSplitter(Qt::Vertical);
    side->addWidget(stack_);
    side->addWidget(column_of({variables_, column_of({fault_, expression_}, 4, 4)}));
    side->addWidget(points_);
    side->setStretchFactor(1, 1);
    side->setSizes({100, 250, 100});
    auto* halves = new QSplitter;
    halves->addWidget(source_);
    halves->addWidget(side);
    halves->setStretchFactor(0, 1);
    halves->setSizes({400, 330});
    halves->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    const auto button = [&](std::string_view id) { return action_button(actions[id]); };
    QWidget* bar = row_of({chooser_, button("debug.continue"), button("debug.over"),
                           button("debug.into"), button("debug.out"), button("debug.back"), status_,
                           button("debug.clear"), button("debug.edit")},
                          6);
    hold(column_of({bar, halves}));
    setFocusProxy(source_);
  }

  void come_forward() {
    if (std::exchange(stops_seen_, debugging().stops()) == debugging().stops()) {
      return;
    }
    if (!isVisible()) {
      came_forward_ = true;
      desk().show_panel("Debugger");
    }
    if (bench().playing() && bench().run()->mode() != PlayMode::viewport &&
        QApplication::activeWindow() == nullptr) {
      window()->raise();
      window()->activateWindow();
    }
  }

  void advance() override {
    const bool running = bench().playing() && bench().run()->status().playing;
    if (!running || !came_forward_) {
      running_since_ = wall_seconds();
      came_forward_ &= bench().playing();
    } else if (wall_seconds() > running_since_ + seconds_before_the_game_returns) {
      came_forward_ = false;
      if (bench().run()->mode() == PlayMode::viewport) {
        desk().show_panel("Game");
      }
    }
  }

  void follow(const Changes& changes) override {
    if (changes.preferences) {
      source_->follow_theme();
    }
    if ((changes.files || changes.debugging) && !debugging().files_frozen()) {
      read_source();
    }
    if (stop_ != debugging().stop() || stops_shown_ != debugging().stops() || changes.preferences) {
      show_stop();
    }
    if (changes.debugging || changes.preferences) {
      show_breakpoints();
    }
    if (changes.debugging || changes.play) {
      status_->setText(status());
    }
  }

  [[nodiscard]] QString status() const {
    if (!bench().playing()) {
      return "Not playing";
    }
    if (stop_.is_null()) {
      return bench().run()->status().playing ? "Running" : "Between ticks";
    }
    // One that was spawned in this tick is not in the world that is shown.
    const Entity entity = parse_entity(stop_["entity"].as_string()).value_or(Entity());
    const QString who = world().alive(entity) ? " of " + qt(title_of(world(), entity)) : QString();
    return "Stopped in " + qt(stop_["callback"].as_string()) + who;
  }

  void choose_file() {
    open_chooser(*chooser_, "Search Lua scripts", [this](const QString& search) {
      std::vector<Choice> choices;
      for (const std::string& path : bench().files()) {
        if (path.ends_with(".lua") && has_words(qt(path), search)) {
          choices.push_back({qt(file_name(path)), qt(path), icon_named("file-code"),
                             [this, path] { open(path, 1); }});
        }
      }
      return choices;
    });
  }

  void open(const std::string& path, int line) {
    if (std::exchange(file_, path) != path) {
      chooser_->setText(as_caption(file_name(path)));
      chooser_->setToolTip(as_tip(qt(path)));
      read_source();
      desk().actions.refresh();
    }
    source_->go_to(line);
    show_marks();
  }

  void read_source() {
    if (!file_.empty()) {
      const Result<std::string> text = bench().project().folder.read(file_);
      source_->setPlaceholderText(text ? "This file is empty." : as_sentences(text.error()));
      source_->show_text(qt(text.value_or("")));
    }
  }

  void show_stop() {
    stop_ = debugging().stop();
    stops_shown_ = debugging().stops();
    const QSignalBlocker quiet(stack_);
    stack_->clear();
    const std::span frames = stop_["frames"].items();
    for (const Value& each : frames) {
      const Value& name = &each == &frames.back() && each["function"].is_null() ? stop_["callback"]
                                                                                : each["function"];
      auto* row = new QTreeWidgetItem(
          stack_, {name.is_null() ? "function" : qt(name.as_string()),
                   file_and_line(each["file"].as_string(), line_of_frame(each))});
      row->setForeground(1, shade(Shade::faint));
    }
    stack_->setCurrentItem(stack_->topLevelItem(0));
    // Disabled, it would give up the keyboard at each step.
    expression_->setReadOnly(stop_.is_null());
    show_frame();
  }

  void show_frame() {
    const Value shown = frame();
    ++questions_;
    fault_->hide();
    variables_->show_frame(shown, {});
    if (shown.is_null()) {
      show_marks();
    } else {
      open(std::string(shown["file"].as_string()), line_of_frame(shown));
    }
  }

  void show_breakpoints() {
    points_->clear();
    for (const Breakpoints::Point& point : debugging().breakpoints()) {
      const bool refused = !point.refusal.empty();
      auto* row = new QTreeWidgetItem(points_, {file_and_line(point.file, point.line),
                                                refused ? refusal_text(point) : qt(point.code)});
      row->setIcon(0, icon_named(refused ? "triangle-alert" : "circle-dot", Shade::danger));
      row->setForeground(1, shade(refused ? Shade::danger : Shade::faint));
      row->setToolTip(0, as_tip(qt(point.file)));
      row->setToolTip(1, as_tip(row->text(1)));
      row->setData(0, Qt::UserRole, qt(point.file));
      row->setData(1, Qt::UserRole, point.line);
    }
    show_marks();
  }

  void show_marks() {
    const Value shown = frame();
    SourceView::Marks marks{
        .stopped = shown["file"].as_string() == file_ ? line_of_frame(shown) : 0,
        .innermost = frame_number() == 0};
    for (const Breakpoints::Point& point : debugging().breakpoints()) {
      if (point.file == file_) {
        marks.breakpoints[point.line] = refusal_text(point);
      }
    }
    source_->show_marks(std::move(marks));
  }

  void evaluate() {
    const std::string text = utf8(expression_->text().trimmed());
    if (text.empty() || stop_.is_null() || !bench().playing()) {
      return;
    }
    bench().run()->send(
        "debug.eval", Value::object({{"expression", text}, {"frame", frame_number()}}),
        [this, text, question = ++questions_](const Result<Value>& reply) {
          if (question != questions_) {
            return;
          }
          variables_->show_frame(frame(),
                                 reply ? Value::object({{text, (*reply)["value"]}}) : Value());
          fault_->setText(reply ? QString() : qt(reply.error().message));
          fault_->setVisible(!reply);
        });
  }

  QPushButton* chooser_;
  QLabel* status_;
  SourceView* source_;
  QTreeWidget* stack_;
  VariableTree* variables_;
  QTreeWidget* points_;
  QLineEdit* expression_;
  QLabel* fault_;

  std::string file_;
  Value stop_;  ///< The one that is shown.
  std::uint64_t stops_shown_ = 0;
  std::uint64_t stops_seen_ = 0;
  std::uint64_t questions_ = 0;  ///< An answer counts only if nothing was asked or shown since.
  bool came_forward_ = false;
  double running_since_ = 0;
};

}  // namespace

Panel* make_debugger(Desk& desk) {
  return new DebuggerPanel(desk);
}

}  // namespace orrery::editor::detail
