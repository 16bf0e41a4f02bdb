#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/project/migrate.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/tools/launcher/detail/project_dialogs.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/known_projects.hpp>

#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QList>
#include <QPlainTextEdit>
#include <QString>
#include <QTextCharFormat>
#include <QTextCursor>
#include <QToolButton>
#include <string_view>

namespace orrery::editor::detail {
namespace {

Result<std::string> make_project(const QString& place, const QString& name,
                                 std::string_view template_name) {
  if (name.isEmpty() || name.contains('/') || name.startsWith('.')) {
    return fail("invalid_path", "the name is also that of the project's folder")
        .hint("Give one that has no slash, and does not start with a dot.");
  }
  const QString folder =
      place == "~" || place.startsWith("~/") ? QDir::homePath() + place.mid(1) : place;
  if (!QDir::isAbsolutePath(folder)) {
    return fail("invalid_path", "'{}' is not a whole path", utf8(place))
        .hint("Start it with / or ~/.");
  }
  std::string path = absolute_path(utf8(QDir(folder).filePath(name)));
  ORRERY_TRY_ASSIGN(const Project project, create_project(path, template_name));
  ORRERY_TRY(write_sdk(project));
  ORRERY_TRY(remember_project(path, false));
  ORRERY_TRY(grant_trust(project));
  return path;
}

QPlainTextEdit* diff_view(const Value& changes) {
  auto* view = new QPlainTextEdit;
  view->setAccessibleName("Changes");
  view->setReadOnly(true);
  view->setFont(code_font());
  view->setMinimumSize(680, 320);
  view->setTabChangesFocus(true);
  QTextCursor end(view->document());
  const auto write = [&](const QString& line, Shade ink) {
    QTextCharFormat format;
    format.setForeground(shade(ink));
    end.insertText(line + '\n', format);
  };
  for (const Value& change : changes.items()) {
    write(qt(change["path"].as_string()) + ": " + qt(change["what"].as_string()), Shade::accent);
    for (const QString& line : qt(change["diff"].as_string()).split('\n')) {
      const Shade unless_added = line.startsWith('-') ? Shade::danger : Shade::faint;
      write(line, line.startsWith('+') ? Shade::good : unless_added);
    }
  }
  view->moveCursor(QTextCursor::Start);
  return view;
}

}  // namespace

void ask_for_new_project(QWidget& parent, std::function<void(const std::string&)> made) {
  auto* name = new QLineEdit("my-game");
  name->setAccessibleName("Name");
  auto* place = new QLineEdit(QDir::homePath());
  place->setAccessibleName("In the folder");
  QList<QString> templates;
  for (const std::string_view each : template_names()) {
    templates.append(qt(each));
  }
  QComboBox* start = drop_down("Template", templates, [] {});
  start->setCurrentText("empty-3d");
  QToolButton* browse = icon_button("folder-open", "Browse", [place] {
    ask_for_folder(*place, "Where to put the project",
                   [place](const std::string& path) { place->setText(qt(path)); });
  });

  auto* body = new QWidget;
  auto* form = new QFormLayout(body);
  form->setContentsMargins({});
  form->addRow("Name", name);
  form->addRow("In the folder", row_of({place, browse}));
  form->addRow("Template", start);
  open_dialog(parent, "New project", body, {{"Create and Edit", [=, made = std::move(made)] {
                                               return make_project(place->text().trimmed(),
                                                                   name->text().trimmed(),
                                                                   utf8(start->currentText()))
                                                   .transform(made);
                                             }}});
  name->setFocus();
  name->selectAll();
}

void ask_for_trust(QWidget& parent, const Project& project, const std::function<void()>& chosen) {
  ask(parent, "Do you trust this project?",
      qt(project.folder.path()) +
          "\n\nA trusted project may run code outside the sandbox, with all your rights. Without "
          "trust, you can still edit and play it, but only its sandboxed scripts run.",
      {{"Open Without Trust", [chosen] { return chosen(), Result<>(); }},
       {"Trust and Open", [project, chosen] { return grant_trust(project).transform(chosen); }}});
}

void preview_upgrade(QWidget& parent, const std::string& path, std::function<void()> upgraded) {
  const auto migrate = [path](Migrate how) {
    return open_project(path, how == Migrate::apply ? Locking::on_first_write : Locking::never)
        .and_then([&](const Project& project) { return migrate_project(project.folder, how); });
  };
  const Result<Value> preview = migrate(Migrate::preview);
  if (!preview) {
    ask(parent, "It cannot be upgraded", as_sentences(preview.error()), {});
  } else if ((*preview)["changes"].items().empty()) {
    ask(parent, "Nothing to upgrade", "Its files are as this version of Orrery writes them.", {});
  } else {
    open_dialog(parent, "Upgrade the project",
                column_of({paragraph("These files will change. The old ones are kept, in the "
                                     "project's .orrery folder."),
                           diff_view((*preview)["changes"])},
                          0, 8),
                {{"Upgrade", [migrate, upgraded = std::move(upgraded)] {
                    return migrate(Migrate::apply).transform([&](const Value&) { upgraded(); });
                  }}});
  }
}

}  // namespace orrery::editor::detail
