#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <QFileInfo>
#include <QList>
#include <QProcess>
#include <QString>
#include <functional>
#include <string>
#include <string_view>

namespace orrery::editor::detail {
namespace {

Result<> open_outside(const Workbench& bench, const std::string& path, int line) {
  ORRERY_TRY_ASSIGN(const std::string file, bench.project().folder.locate(path));
  QList<QString> words;
  for (const std::string& word : script_editor_command(bench.preferences(), file, line)) {
    words.append(qt(word));
  }
  QProcess editor;
  editor.setProgram(words.takeFirst());
  editor.setArguments(words);
  editor.setStandardInputFile(QProcess::nullDevice());
  editor.setStandardOutputFile(QProcess::nullDevice());
  editor.setStandardErrorFile(QProcess::nullDevice());
  if (!editor.startDetached()) {
    return fail("missing_file", "'{}' did not start, so {} is not open", utf8(editor.program()),
                path)
        .hint("Name your text editor under Script editor, in Preferences.");
  }
  return {};
}

}  // namespace

void open_file(Desk& desk, const std::string& path, int line) {
  const std::string extension = file_extension(path);
  if (is_imported(source_kind(path))) {
    desk.show_asset(path);
  } else if (extension == ".replay") {
    if (const Result<> shown = show_replay(desk, path); !shown) {
      desk.bench.report(shown.error());
    }
  } else if (line == 0 && extension == ".material") {
    desk.show_material(path);
  } else if (line == 0 && desk.show_data_file.contains(extension)) {
    desk.show_data_file[extension](path);
  } else if (line == 0 && (extension == ".scene" || extension == ".prefab")) {
    desk.bench.call_later("scene.open", Value::object({{"path", path}}));
  } else if (const Result<> opened = open_outside(desk.bench, path, line); !opened) {
    desk.bench.report(opened.error());
  }
}

Result<> call_for_dialog(Desk& desk, std::string_view method,
                         std::initializer_list<Member> params) {
  return desk.bench.call(method, Value::object(params)).transform([](const Value&) {});
}

Result<> check_new_file(const Desk& desk, const std::string& path) {
  ORRERY_TRY_ASSIGN(const std::string file, desk.bench.project().folder.resolve(path));
  if (QFileInfo::exists(qt(file))) {
    return fail("file_exists", "there is already a file {}", path).hint("Give another name.");
  }
  return {};
}

void ask_for_new_file(Desk& desk, const QString& title, const std::string& suggestion,
                      std::function<Result<>(const std::string&)> make) {
  ask_for_text(desk.window, title, "Path in the project", suggestion,
               [&desk, extension = file_extension(suggestion),
                make = std::move(make)](std::string path) -> Result<> {
                 path += path.ends_with(extension) ? "" : extension;
                 ORRERY_TRY(check_new_file(desk, path));
                 return make(path);
               });
}

}  // namespace orrery::editor::detail
