#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/sdk.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QRegularExpression>
#include <QVBoxLayout>
#include <algorithm>

namespace orrery::editor::detail {
namespace {

/// Java and C# find a script's class by the name of its file.
std::string named_like_its_class(const std::string& path) {
  if (script_language(path) != "java" && script_language(path) != "csharp") {
    return path;
  }
  const std::size_t start = path.size() - file_name(path).size();
  const std::size_t dot = path.rfind('.');
  QString name;
  for (const QString& word : qt(path.substr(start, dot - start))
                                 .split(QRegularExpression("[^A-Za-z0-9]"), Qt::SkipEmptyParts)) {
    name += word.left(1).toUpper() + word.mid(1);
  }
  const bool unfit = name.isEmpty() || name[0].isDigit() || name == "Script";
  return path.substr(0, start) + (unfit ? "My" : "") + utf8(name) + path.substr(dot);
}

/// The path's extension is the language, and the list is a way to change that.
class NewScriptForm final : public QWidget {
 public:
  explicit NewScriptForm(const std::string& suggestion)
      : path_(new QLineEdit(qt(suggestion))),
        language_(drop_down("Script language", {"Looking for the languages…"},
                            [this] { take_language(); })),
        note_(paragraph({}, Shade::faint)),
        extension_(file_extension(suggestion)) {
    path_->setAccessibleName("Path in the project");
    note_->setAccessibleName("About the language");
    note_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    note_->setAlignment(Qt::AlignTop);
    note_->setMinimumHeight(4 * fontMetrics().lineSpacing());
    language_->setEnabled(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(column_of({paragraph("Path in the project", Shade::faint), path_,
                                 paragraph("Language", Shade::faint), language_, note_},
                                0, 6));
    connect(path_, &QLineEdit::textChanged, this, [this] { show_language(); });
  }

  void select_name() {
    const qsizetype start = path_->text().lastIndexOf('/') + 1;
    path_->setFocus();
    path_->setSelection(static_cast<int>(start),
                        static_cast<int>(path_->text().lastIndexOf('.') - start));
  }

  /// As script.languages has them.
  void offer(const Value& languages) {
    languages_ = languages;
    language_->clear();
    for (const Value& language : languages.items()) {
      language_->addItem(qt(language["title"].as_string()) +
                         (language["installed"].as_boolean() ? "" : " (not installed)"));
    }
    language_->setEnabled(true);
    show_language();
  }

  [[nodiscard]] std::string path() const { return named_like_its_class(typed()); }

 private:
  [[nodiscard]] std::string typed() const {
    const std::string text = utf8(path_->text().trimmed());
    return script_language(text).empty() ? text + extension_ : text;
  }

  void take_language() {
    const std::string before = typed();
    extension_ = languages_.items()[language_->currentIndex()]["extensions"].items()[0].as_string();
    path_->setText(qt(named_like_its_class(before.substr(0, before.rfind('.')) + extension_)));
    select_name();
  }

  void show_language() {
    const std::span languages = languages_.items();
    const auto language =
        std::ranges::find(languages, script_language(typed()),
                          [](const Value& each) { return each["language"].as_string(); });
    if (language == languages.end()) {
      return;
    }
    language_->setCurrentIndex(static_cast<int>(language - languages.begin()));
    const bool installed = (*language)["installed"].as_boolean();
    QString note = (*language)["sandboxed"].as_boolean()
                       ? "It runs in a sandbox."
                       : "It runs outside the sandbox, so the project must be trusted.";
    if (!installed) {
      note = "It cannot run yet: " + qt((*language)["problem"].as_string()) + ". " +
             qt((*language)["hint"].as_string());
    }
    note_->setForegroundRole(installed ? QPalette::PlaceholderText : QPalette::LinkVisited);
    note_->setText(path() == typed() ? note
                                     : note + " The file is named like its class: " + qt(path()));
  }

  QLineEdit* path_;
  QComboBox* language_;
  QLabel* note_;
  std::string extension_;  ///< For a path that is typed without one.
  Value languages_;
};

}  // namespace

void ask_for_new_script(Desk& desk, const std::string& suggestion,
                        std::function<void(const std::string&)> made) {
  auto* form = new NewScriptForm(suggestion);
  const auto write = [&desk, form, made = std::move(made)] -> Result<> {
    const std::string path = form->path();
    ORRERY_TRY(check_new_file(desk, path));
    ORRERY_TRY(
        call_for_dialog(desk, "file.write", {{"path", path}, {"text", starter_script(path)}}));
    made(path);
    open_file(desk, path);
    return {};
  };
  open_dialog(desk.window, "New script", form, {{"OK", write}});
  form->select_name();
  // It runs each toolchain, which takes a moment.
  desk.bench.call_later("script.languages", {},
                        [form = QPointer(form)](const Result<Value>& reply) {
                          if (form != nullptr && reply) {
                            form->offer((*reply)["languages"]);
                          }
                        });
}

}  // namespace orrery::editor::detail
