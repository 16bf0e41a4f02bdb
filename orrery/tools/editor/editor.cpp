#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/tools/editor/detail/window/agent_link.hpp>
#include <orrery/tools/editor/detail/window/main_window.hpp>
#include <orrery/tools/editor/editor.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/workbench/known_projects.hpp>
#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QApplication>
#include <QObject>
#include <QSize>
#include <QThread>
#include <QTimer>
#include <algorithm>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <tuple>

namespace orrery::editor {
namespace {

constexpr int milliseconds_a_turn = 8;

struct Launch {
  WorkbenchOptions options;
  std::string screenshot;
  std::string replay;
  std::optional<QSize> size;
};

Result<Launch> parse_launch(std::span<const std::string_view> words) {
  Launch launch;
  bool flags_ended = false;
  for (const std::string_view word : words) {
    const std::string_view value = word.substr(word.find('=') + 1);
    if ((flags_ended || !word.starts_with('-')) && launch.options.folder.empty()) {
      launch.options.folder = word;
    } else if (word == "--") {
      flags_ended = true;
    } else if (word.starts_with("--scene=")) {
      launch.options.scene = value;
    } else if (word.starts_with("--replay=")) {
      launch.replay = value;
    } else if (word.starts_with("--screenshot=")) {
      ORRERY_TRY(check_picture_path(value));
      launch.screenshot = value;
    } else if (word.starts_with("--size=")) {
      ORRERY_TRY_ASSIGN(const rhi::Size size, parse_size(value));
      launch.size.emplace(size.width, size.height);
    } else if (word == "--read-only") {
      launch.options.read_only = true;
    } else if (word == "--safe-mode") {
      launch.options.safe_mode = true;
    } else if (word != "--json") {
      launch.options.folder.clear();
      break;
    }
  }
  if (launch.options.folder.empty()) {
    return fail("invalid_request", "this program is started by 'orrery edit DIR'")
        .hint("See 'orrery edit --help'.");
  }
  return launch;
}

Result<Value> draw_window(Workbench& bench, const Launch& launch) {
  detail::MainWindow window(bench, launch.size.value_or(QSize(1600, 900)));
  // One turn may lay out what the next has to draw again.
  for (int calm_turns = 0; calm_turns < 3; calm_turns = window.settled() ? calm_turns + 1 : 0) {
    QApplication::processEvents();
    window.pump();
    QThread::msleep(milliseconds_a_turn);
  }
  ORRERY_TRY_ASSIGN(const std::string png, photograph(window));
  ORRERY_TRY(write_file(launch.screenshot, png));
  return Value::object({{"screenshot", absolute_path(launch.screenshot)}});
}

Value run_window(Workbench& bench, const Launch& launch, detail::AgentLink& link) {
  // The list is a convenience, and a home that cannot be written must not stop the work.
  std::ignore = remember_project(bench.project().folder.path(), true);
  const std::atomic<bool>& stop_requested = catch_stop_requests();
  QApplication::setQuitOnLastWindowClosed(false);
  detail::MainWindow window(bench, launch.size);
  QTimer clock;
  QObject::connect(&clock, &QTimer::timeout, &window, [&] {
    window.pump();
    link.answer(window);
    // Nobody is there to ask, so the unsaved work is left for the next start to offer.
    if (stop_requested) {
      bench.recovery().follow(bench.scenes(), 0);
      if (bench.recovery().up_to_date()) {
        QApplication::exit();
      }
    }
  });
  clock.start(milliseconds_a_turn);
  QApplication::exec();
  window.hide();
  return Value::object();
}

Result<Value> edit_project(std::span<const std::string_view> words) {
  ORRERY_TRY_ASSIGN(Launch launch, parse_launch(words));
  const bool shoots = !launch.screenshot.empty();
  ORRERY_TRY_ASSIGN(const auto application,
                    start_application(load_preferences().value_or(Preferences()), shoots));
  detail::AgentLink link;
  launch.options.serves = !shoots;
  launch.options.log = standard_error_log();
  launch.options.link = std::bind_front(&detail::AgentLink::call, &link);
  ORRERY_TRY_ASSIGN(const auto bench, Workbench::open(launch.options));
  ORRERY_TRY(launch.replay.empty() ? Result<>() : bench->open_replay(launch.replay));
  Result<Value> result = shoots ? draw_window(*bench, launch) : run_window(*bench, launch, link);
  link.close();
  return result;
}

}  // namespace

int run_editor(const std::vector<std::string_view>& arguments) {
  const Result<Value> result = edit_project(arguments);
  if (std::ranges::contains(arguments, "--json")) {
    std::puts(
        write_json(result ? *result : Value::object({{"error", error_to_value(result.error())}}))
            .c_str());
  } else if (!result) {
    std::fprintf(stderr, "error: %s\n%s\n", result.error().located_message().c_str(),
                 result.error().hint.c_str());
  }
  return result ? 0 : 1;
}

}  // namespace orrery::editor
