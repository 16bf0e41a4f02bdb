#include <orrery/base/files/files.hpp>
#include <orrery/host/pack/export_settings.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>

#include <QComboBox>
#include <QDesktopServices>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QLocale>
#include <QPointer>
#include <QProgressBar>
#include <QPushButton>
#include <QUrl>
#include <QVBoxLayout>

namespace orrery::editor::detail {
namespace {

QStringList names_in(const auto& list) {
  QStringList names;
  for (const auto& [name, settings] : list) {
    names.push_back(qt(name));
  }
  return names;
}

QString size_text(const Value& bytes) {
  return QLocale().formattedDataSize(bytes.to_integer().value_or(0), 1, QLocale::DataSizeSIFormat);
}

QString summary_of(const Value& report) {
  QString text = "The game is in " + qt(report["path"].as_string()) + ", and takes " +
                 size_text(report["size"]) + ".";
  if (const Value& archive = report["archive"]; archive.is_object()) {
    text += " The archive beside it takes " + size_text(archive["size"]) + ".";
  }
  if (const Value& trial = report["trial"]; trial.is_object()) {
    text += QString(" It played %1 ticks as the project does.").arg(trial["ticks"].as_number());
  }
  text += "\n\nIt needs:";
  for (const Value& requirement : report["requirements"].items()) {
    text += "\n• " + qt(requirement.as_string());
  }
  const std::span warnings = report["warnings"].items();
  if (!warnings.empty()) {
    text += QString("\n\nWarnings: %1. The first: ").arg(warnings.size()) +
            qt(warnings.front()["message"].as_string());
  }
  return text;
}

class ExportForm final : public QWidget {
 public:
  ExportForm(Desk& desk, const ExportSettings& settings)
      : desk_(desk),
        path_(new QLineEdit),
        target_(drop_down("Target", names_in(settings.targets), [this] { suggest_path(); })),
        profile_(drop_down("Profile", names_in(settings.profiles), [] {})),
        progress_(new QProgressBar),
        outcome_(paragraph("Targets and profiles are in config/export.json. Open scenes are saved "
                           "first.",
                           Shade::faint)),
        start_(text_button(
            "Export Game", [this] { start(); }, "package")),
        show_(text_button(
            "Show Folder", [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(made_)); },
            "folder-open")) {
    path_->setAccessibleName("Folder in the project");
    outcome_->setAccessibleName("Outcome of the export");
    outcome_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    outcome_->setAlignment(Qt::AlignTop);
    outcome_->setMinimumSize(480, 9 * fontMetrics().lineSpacing());
    progress_->setAccessibleName("Exporting");
    progress_->setRange(0, 0);
    progress_->setTextVisible(false);
    progress_->hide();
    show_->setEnabled(false);
    suggest_path();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(
        column_of({paragraph("Target", Shade::faint), target_, paragraph("Profile", Shade::faint),
                   profile_, paragraph("Folder in the project", Shade::faint), path_,
                   row_of({start_, show_, nullptr, progress_}), outcome_},
                  0, 6));
  }

 private:
  void suggest_path() { path_->setText("export/" + target_->currentText()); }

  void say(const QString& text, QPalette::ColorRole ink) {
    outcome_->setForegroundRole(ink);
    outcome_->setText(text);
  }

  void start() {
    if (const Result<> saved = save_before_export(); !saved) {
      finish(fail(saved.error()));
      return;
    }
    start_->setEnabled(false);
    progress_->show();
    say("Exporting. It goes on if you close this.", QPalette::PlaceholderText);
    desk_.bench.call_later("project.export",
                           Value::object({{"path", utf8(path_->text().trimmed())},
                                          {"target", utf8(target_->currentText())},
                                          {"profile", utf8(profile_->currentText())}}),
                           [form = QPointer(this)](const Result<Value>& report) {
                             if (form != nullptr) {
                               form->finish(report);
                             }
                           });
  }

  Result<> save_before_export() {
    const auto unsaved = [&] {
      return std::ranges::any_of(desk_.bench.scenes(), &OpenScene::unsaved);
    };
    ORRERY_TRY(unsaved() ? desk_.actions.trigger("scene.save_all") : Result<>());
    if (unsaved()) {
      return fail("unsaved_changes", "a scene could not be saved")
          .hint("Save it, and export again.");
    }
    return {};
  }

  void finish(const Result<Value>& report) {
    start_->setEnabled(true);
    progress_->hide();
    show_->setEnabled(report.has_value());
    if (report) {
      made_ = qt((*report)["path"].as_string());
      say(summary_of(*report), QPalette::WindowText);
    } else {
      say(as_sentences(report.error()), QPalette::LinkVisited);
    }
  }

  Desk& desk_;
  QLineEdit* path_;
  QComboBox* target_;
  QComboBox* profile_;
  QProgressBar* progress_;
  QLabel* outcome_;
  QPushButton* start_;
  QPushButton* show_;
  QString made_;
};

}  // namespace

void add_export_action(Desk& desk) {
  desk.actions.add({"project.export", "Export…", "package"}, [&desk] {
    const Result<ExportSettings> settings = read_export_settings(desk.bench.project().folder);
    if (settings) {
      open_dialog(desk.window, "Export", new ExportForm(desk, *settings), {});
    } else {
      ask(desk.window, "Export", as_sentences(settings.error()), {});
    }
  });
}

}  // namespace orrery::editor::detail
