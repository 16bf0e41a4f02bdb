#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/host/runtime/game_process.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/run.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLayout>
#include <QList>
#include <QPalette>
#include <QPushButton>
#include <QSizePolicy>
#include <QString>
#include <QWidget>
#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

// The strips above the panels, for what needs a choice and should not stop the work meanwhile.

namespace orrery::editor::detail {
namespace {

struct Notice {
  Shade ink = Shade::warning;
  QString text;
  std::vector<std::pair<QString, std::function<void()>>> buttons;
};

class Notices final : public Panel {
 public:
  explicit Notices(Desk& desk) : Panel(desk), strips_(column_of({})) {
    hold(strips_);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  }

 private:
  void follow(const Changes& changes) override {
    if (!changes.scenes && !changes.play) {
      return;
    }
    std::vector<Notice> notices;
    add_for_recovery(notices);
    add_for_files(notices);
    add_for_game(notices);
    add_for_trust(notices);
    add_for_modes(notices);
    QList<QString> texts;
    for (const Notice& notice : notices) {
      texts.append(notice.text);
    }
    if (std::exchange(texts_, texts) == texts) {
      return;
    }
    qDeleteAll(strips_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    for (const Notice& notice : notices) {
      strips_->layout()->addWidget(make_strip(notice));
    }
  }

  QWidget* make_strip(const Notice& notice) {
    auto* mark = new QLabel;
    mark->setPixmap(icon_named(notice.ink == Shade::accent ? "info" : "triangle-alert", notice.ink)
                        .pixmap({18, 18}, devicePixelRatio()));
    QLabel* text = paragraph(notice.text);
    text->setAccessibleName("Notice");
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QWidget* strip = row_of({mark, text}, 6);
    strip->layout()->setSpacing(8);
    strip->setBackgroundRole(QPalette::AlternateBase);
    strip->setAutoFillBackground(true);
    for (const auto& [label, act] : notice.buttons) {
      strip->layout()->addWidget(text_button(label, [this, act] {
        act();
        note({.scenes = true});
      }));
    }
    return strip;
  }

  bool make_current(const std::string& path) {
    return path == bench().document().path ||
           bench().call("scene.open", Value::object({{"path", path}}));
  }

  void add_for_recovery(std::vector<Notice>& notices) {
    for (const std::string& path : bench().recovery().offered()) {
      notices.push_back(
          {Shade::warning,
           "The editor did not close in good order. It kept unsaved work on " + qt(path) + '.',
           {{"Restore", [this, path] { bench().restore(path); }},
            {"Discard", [this, path] { bench().recovery().withdraw(path); }}}});
    }
  }

  void add_for_files(std::vector<Notice>& notices) {
    const auto mend = [this](const Error& error) {
      const std::string file = error.file.empty() ? bench().document().path : error.file;
      return std::pair{QString("Open as Text"),
                       [=, this] { open_file(desk(), file, std::max(error.line, 1)); }};
    };
    for (const std::string& path : bench().changed_on_disk()) {
      const auto run = [this, path](std::string_view method, const Value& params) {
        return [=, this] { std::ignore = make_current(path) && bench().call(method, params); };
      };
      notices.push_back({Shade::warning,
                         qt(path) +
                             " has changed on disk. Undo takes back a reload, and a backup keeps "
                             "what is replaced.",
                         {{"Reload", run("scene.load", {})},
                          {"Keep Mine", run("scene.save", Value::object({{"force", true}}))}}});
    }
    if (const std::optional<Error>& error = bench().broken()) {
      notices.push_back({Shade::danger, as_sentences(*error), {mend(*error)}});
    } else if (const auto& faults = bench().document().faults; !faults.empty()) {
      const QString more =
          faults.size() > 1 ? QString(" There are %1 such faults.").arg(faults.size()) : "";
      notices.push_back(
          {Shade::warning,
           as_sentences(faults[0].error) + more + " A save keeps what could not be read.",
           {mend(faults[0].error)}});
    }
  }

  void add_for_game(std::vector<Notice>& notices) {
    const Run* run = bench().run();
    if (run == nullptr || !run->ending() || run->ending()->cause == GameEnding::Cause::closed ||
        dismissed_ == run->status().process) {
      dismissed_ = bench().playing() ? -1 : dismissed_;
      return;
    }
    const GameEnding& ending = *run->ending();
    Notice notice{Shade::danger, as_sentences(ending.error)};
    if (!ending.replay.empty()) {
      notice.buttons.emplace_back("Copy the Replay's Path", [path = qt(ending.replay)] {
        QApplication::clipboard()->setText(path);
      });
    }
    notice.buttons.emplace_back("Dismiss",
                                [this, process = run->status().process] { dismissed_ = process; });
    notices.push_back(std::move(notice));
  }

  void add_for_trust(std::vector<Notice>& notices) {
    if (bench().run() == nullptr || bench().run()->distrust.empty()) {
      return;
    }
    const auto confirm = [this] {
      ask(*this, "Do you trust this project?",
          qt(bench().project().folder.path()) +
              "\n\nA trusted project may run code outside the sandbox, with all your rights, from "
              "the moment that it is opened. The project manager can withdraw the trust.",
          {{"Trust", [this] { return bench().trust_project(); }}});
    };
    notices.push_back(
        {Shade::danger,
         "The game cannot go on: " + qt(bench().run()->distrust).section(": ", -1) + '.',
         {{"Trust This Project…", confirm}, {"Dismiss", [this] {
                                               if (Run* run = bench().run()) {
                                                 run->distrust.clear();
                                               }
                                             }}}});
  }

  void add_for_modes(std::vector<Notice>& notices) {
    if (bench().stepped()) {
      notices.push_back(
          {Shade::accent,
           "An agent has stepped this world, so edits do not reach the scene.",
           {{"Back to the Scene", [this] { std::ignore = bench().call("sim.stop"); }}}});
    }
    if (const std::optional<Error> refusal = bench().project().read_only()) {
      notices.push_back({Shade::accent, "Nothing can be saved: " + qt(refusal->message) + '.'});
    } else if (bench().document().newer) {
      notices.push_back(
          {Shade::accent, "This scene is from a newer version of Orrery, so it cannot be saved."});
    }
    if (!bench().session().options().script_limits.enabled) {
      notices.push_back({Shade::accent, "Safe mode: no script runs, and no cache is used."});
    }
  }

  QWidget* strips_;
  QList<QString> texts_;
  int dismissed_ = -1;  ///< The process of a game whose end was acknowledged.
};

}  // namespace

Panel* make_notices(Desk& desk) {
  return new Notices(desk);
}

}  // namespace orrery::editor::detail
