#include <bench/bench.hpp>
#include <orrery/base/platform/process.hpp>
#include <orrery/base/platform/system.hpp>

#include <algorithm>
#include <cstdio>

namespace orrery::bench {
namespace {

struct NamedSuite {
  std::string_view name;
  Suite run;
};

const std::vector<NamedSuite> suites = {{"control", control},
                                        {"ecs", ecs},
                                        {"frame", frame},
                                        {"render", render},
                                        {"physics", stacked_boxes},
                                        {"assets", scene_loading},
                                        {"assets", asset_reopening},
                                        {"ui", moving_sprites},
                                        {"ui", widget_layout},
                                        {"script", script_movers},
                                        {"script", script_reloading},
                                        {"startup", startup},
                                        {"world", animated_crowd},
                                        {"world", particle_storm},
                                        {"world", valley_flight}};

int run(std::vector<std::string_view> arguments) {
  const bool json = std::erase(arguments, "--json") > 0;
  std::vector<std::string_view> names(suites.size());
  std::ranges::transform(suites, names.begin(), &NamedSuite::name);
  names.emplace_back("editor");
  for (const std::string_view name : arguments) {
    if (!std::ranges::contains(names, name)) {
      std::fputs(
          format_text("There is no benchmark '{}'. {}\n", name, suggest(name, names)).c_str(),
          stderr);
      return 2;
    }
  }
  for (const NamedSuite& suite : suites) {
    if (!arguments.empty() && !std::ranges::contains(arguments, suite.name)) {
      continue;
    }
    if (!run_suite(suite.name, suite.run, json)) {
      return 1;
    }
  }
  if (arguments.empty() || std::ranges::contains(arguments, "editor")) {
    const Error error =
        become_program(executable_folder() + "/orrery-editor-bench", {json ? "--json" : "--text"});
    std::fputs(format_text("editor: {}\n", error.message).c_str(), stderr);
    return 1;
  }
  return 0;
}

}  // namespace
}  // namespace orrery::bench

int main(int count, char** arguments) {
  return orrery::bench::run({arguments + 1, arguments + count});
}
