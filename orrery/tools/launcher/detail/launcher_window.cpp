#include <orrery/base/core/version.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/tools/launcher/detail/catalogue.hpp>
#include <orrery/tools/launcher/detail/launcher_window.hpp>
#include <orrery/tools/launcher/detail/project_dialogs.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QApplication>
#include <QFont>
#include <QGridLayout>
#include <QKeySequence>
#include <QLayout>
#include <QList>
#include <QListWidget>
#include <QProcess>
#include <QShortcut>
#include <vector>

namespace orrery::editor::detail {
namespace {

QPushButton* with_keys(QPushButton* button, const char* keys) {
  button->setShortcut(QKeySequence(keys));
  button->setToolTip(keys);
  return button;
}

}  // namespace

LauncherWindow::LauncherWindow()
    : catalogue_(new Catalogue),
      search_(search_box("Search projects", [this] { arrange(); })),
      order_(drop_down("Sort by", {"Last opened", "Name", "Path"}, [this] { arrange(); })),
      fault_(paragraph({}, Shade::danger)) {
  setWindowTitle("Orrery projects");
  resize(940, 620);
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(12, 14, 16, 12);
  layout->setSpacing(10);
  layout->addWidget(make_heading(), 0, 0, 1, 2);
  layout->addWidget(row_of({search_, order_}, 6), 1, 0);
  layout->addWidget(catalogue_, 2, 0);
  layout->addWidget(make_buttons(), 1, 1, 2, 1);
  layout->addWidget(fault_, 3, 0, 1, 2);
  layout->setColumnStretch(0, 1);
  fault_->hide();

  connect(catalogue_, &QListWidget::itemActivated, this, [this] { open_chosen(); });
  connect(search_, &QLineEdit::returnPressed, this, [this] { open_chosen(); });
  new QShortcut(QKeySequence::Find, this, [this] { search_->setFocus(); });
  new QShortcut(QKeySequence("Ctrl+Q"), this, [this] { close(); });
  reload();
  catalogue_->setFocus();
}

QWidget* LauncherWindow::make_heading() {
  auto* mark = new QLabel;
  mark->setPixmap(icon_named("orbit", Shade::accent).pixmap({30, 30}, devicePixelRatio()));
  QLabel* title = plain_label("Orrery");
  QFont font = strong_font();
  font.setPixelSize(22);
  title->setFont(font);
  const auto make = [this] {
    ask_for_new_project(*this, [this](const std::string& path) { start_editor(path); });
  };
  const auto add = [this] {
    ask_for_folder(*this, "Import a project", [this](const std::string& path) {
      const Result<> added = remember_project(path, false);
      reload();
      show_fault(added);
      catalogue_->choose(absolute_path(path));
    });
  };
  QWidget* heading = row_of({mark, title, plain_label(qt(engine_version()), Shade::faint), nullptr,
                             with_keys(text_button("Import", add, "folder-open"), "Ctrl+I"),
                             with_keys(text_button("New Project", make, "plus"), "Ctrl+N")});
  heading->layout()->setSpacing(10);
  heading->layout()->setContentsMargins(8, 0, 0, 0);
  return heading;
}

QPushButton* LauncherWindow::project_button(const QString& text, std::string_view icon,
                                            const char* keys, Act act,
                                            bool (*applies)(const KnownProject&)) {
  QPushButton* button = text_button(
      text, [this, act = std::move(act)] { act(KnownProject(*catalogue_->chosen())); }, icon);
  button->setEnabled(false);
  connect(catalogue_, &QListWidget::currentRowChanged, button, [this, button, applies] {
    const KnownProject* project = catalogue_->chosen();
    button->setEnabled(project != nullptr && applies(*project));
  });
  return with_keys(button, keys);
}

QWidget* LauncherWindow::make_buttons() {
  const auto opener = [this](const char* flag) {
    return [this, flag](const KnownProject& project) { start_editor(project.path, flag); };
  };
  const auto upgrade = [this](const KnownProject& project) {
    preview_upgrade(*this, project.path, [this] { reload(); });
  };
  const auto distrust = [this](const KnownProject& project) {
    show_fault(revoke_trust(project.path).transform([this](bool) { reload(); }));
  };
  const auto remove = [this](const KnownProject& project) {
    ask(*this, "Remove it from the list?", qt(project.path) + "\n\nThe folder stays as it is.",
        {{"Remove", [this, path = project.path] {
            return forget_project(path).transform([this] { reload(); });
          }}});
  };
  QWidget* buttons = column_of(
      {project_button("Edit", "pencil", "Ctrl+E", [this](const KnownProject&) { open_chosen(); }),
       project_button("Open Read-Only", "lock", "Ctrl+R", opener("--read-only")),
       project_button("Open in Safe Mode", "shield", "Ctrl+M", opener("--safe-mode")),
       project_button("Upgrade", "circle-arrow-up", "Ctrl+U", upgrade), nullptr,
       project_button("Withdraw Trust", "shield-off", "Ctrl+T", distrust,
                      [](const KnownProject& project) { return project.trusted || project.fault; }),
       project_button("Remove", "trash-2", "Ctrl+Del", remove,
                      [](const KnownProject&) { return true; })},
      0, 8);
  buttons->layout()->setContentsMargins(0, 4, 0, 0);
  return buttons;
}

void LauncherWindow::reload() {
  Result<std::vector<KnownProject>> projects = known_projects();
  if (!projects) {
    show_fault(fail(projects.error()));
    return;
  }
  catalogue_->set_projects(*std::move(projects));
  arrange();
}

void LauncherWindow::arrange() {
  catalogue_->arrange(search_->text(), static_cast<Catalogue::Order>(order_->currentIndex()));
}

void LauncherWindow::show_fault(const Result<>& result) {
  fault_->setText(result ? QString() : as_sentences(result.error()));
  fault_->setVisible(!result);
}

void LauncherWindow::open_chosen() {
  const KnownProject* known = catalogue_->chosen();
  if (known == nullptr) {
    return;
  }
  const Result<Project> project = open_project(known->path, Locking::never);
  if (!project) {
    show_fault(fail(project.error()));
  } else if (is_trusted(*project)) {
    start_editor(known->path);
  } else {
    ask_for_trust(*this, *project, [this, path = known->path] { start_editor(path); });
  }
}

void LauncherWindow::start_editor(const std::string& path, const QString& flag) {
  show_fault(remember_project(path, true));
  auto* editor = new QProcess(this);
  editor->setProcessChannelMode(QProcess::ForwardedOutputChannel);
  const auto come_back = [this, editor, path](const QString& trouble) {
    editor->deleteLater();
    reload();
    catalogue_->choose(path);
    fault_->setText(trouble);
    fault_->setVisible(!trouble.isEmpty());
    show();
    activateWindow();
  };
  connect(editor, &QProcess::finished, this, [=](int code, QProcess::ExitStatus how) {
    const QString said = QString::fromUtf8(editor->readAllStandardError().right(600)).trimmed();
    if (how == QProcess::CrashExit) {
      come_back("The editor ended abruptly. Open the project again to recover unsaved work.");
    } else {
      come_back(code == 0 ? QString() : "The editor failed. " + said);
    }
  });
  connect(editor, &QProcess::errorOccurred, this, [=](QProcess::ProcessError error) {
    if (error == QProcess::FailedToStart) {
      come_back(editor->program() + " did not start: " + editor->errorString());
    }
  });
  QList<QString> words{"--", qt(path)};
  if (!flag.isEmpty()) {
    words.prepend(flag);
  }
  hide();
  editor->start(qt(programs_folder()) + "/orrery-editor", words);
}

void LauncherWindow::changeEvent(QEvent* event) {
  if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
    reload();
  }
  QWidget::changeEvent(event);
}

void LauncherWindow::closeEvent(QCloseEvent*) {
  QApplication::exit();
}

}  // namespace orrery::editor::detail
