#include <orrery/base/core/result.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/tools/launcher/detail/launcher_window.hpp>
#include <orrery/tools/launcher/launcher.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/preferences.hpp>

#include <QApplication>
#include <cstdio>
#include <string>

namespace orrery::editor {
namespace {

Result<> show_launcher(std::string_view screenshot) {
  if (!screenshot.empty()) {
    ORRERY_TRY(check_picture_path(screenshot));
  }
  ORRERY_TRY_ASSIGN(
      const auto application,
      start_application(load_preferences().value_or(Preferences()), !screenshot.empty()));
  detail::LauncherWindow window;
  window.show();
  if (!screenshot.empty()) {
    QApplication::processEvents();
    ORRERY_TRY_ASSIGN(const std::string png, photograph(window));
    return write_file(std::string(screenshot), png);
  }
  // It hides while an editor runs, and that is no reason to end.
  QApplication::setQuitOnLastWindowClosed(false);
  window.activateWindow();
  QApplication::exec();
  return {};
}

}  // namespace

int run_launcher(const std::vector<std::string_view>& arguments) {
  const bool shoots = arguments.size() == 2 && arguments[0] == "--screenshot";
  if (!arguments.empty() && !shoots) {
    const bool asked = arguments[0] == "--help" || arguments[0] == "-h";
    std::fputs(
        "usage: orrery-launcher [--screenshot FILE]\n\n"
        "Lists your projects, makes new ones, and opens them in the editor.\n",
        asked ? stdout : stderr);
    return asked ? 0 : 2;
  }
  const Result<> shown = show_launcher(shoots ? arguments[1] : "");
  if (!shown) {
    std::fprintf(stderr, "orrery-launcher: %s\n", utf8(as_sentences(shown.error())).c_str());
  }
  return shown ? 0 : 1;
}

}  // namespace orrery::editor
