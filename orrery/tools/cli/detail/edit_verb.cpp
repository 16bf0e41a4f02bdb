#include <orrery/base/platform/process.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/report.hpp>

namespace orrery::detail {
namespace {

/// The editor is a program of its own, so that this one needs no Qt.
int start_editor(const Arguments& arguments) {
  std::vector<std::string> words;
  const auto pass = [&](bool given, std::string word) {
    if (given) {
      words.push_back(std::move(word));
    }
  };
  pass(!arguments.scene.empty(), "--scene=" + arguments.scene);
  pass(!arguments.file.empty(), "--replay=" + arguments.file);
  pass(!arguments.screenshot.empty(), "--screenshot=" + arguments.screenshot);
  pass(arguments.window.has_value(),
       arguments.window
           ? format_text("--size={}x{}", arguments.window->width, arguments.window->height)
           : "");
  pass(arguments.read_only, "--read-only");
  pass(arguments.safe_mode, "--safe-mode");
  pass(arguments.json, "--json");
  words.append_range(std::array<std::string, 2>{"--", arguments.folder});
  return report(arguments, fail(become_program(programs_folder() + "/orrery-editor", words)));
}

}  // namespace

Verb edit_verb() {
  return {"edit",
          "Open a project in the editor",
          start_editor,
          {required(text("DIR", "DIR", &Arguments::folder, "The project's folder")),
           text("--scene", "PATH", &Arguments::scene, "The scene to open, in the project"),
           text("--replay", "FILE", &Arguments::file, "A recording to open on the timeline"),
           text("--screenshot", "FILE", &Arguments::screenshot,
                "Draw the editor to a PNG file, with no display, and exit"),
           parsed("--size", "WxH", &Arguments::window, parse_size, "Of the window"),
           flag("--read-only", &Arguments::read_only, "Change no file of the project"),
           flag("--safe-mode", &Arguments::safe_mode,
                "Run no scripts, use no cache, and draw in the simplest way")}};
}

}  // namespace orrery::detail
