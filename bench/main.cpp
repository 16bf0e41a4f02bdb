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
  std::string_view part;  ///< Runs it without the others of its name.
};

const std::vector<NamedSuite> suites = {{"control", control},
                                        {"ecs", ecs},
                                        {"frame", frame},
                                        {"render", render},
                                        {"physics", stacked_boxes},
                                        {"crowd", thinking_minds, "minds"},
                                        {"crowd", moving_agents, "agents"},
                                        {"net", rolling_back, "rollback"},
                                        {"net", serving_clients, "server"},
                                        {"train", stepping_batches, "batches"},
                                        {"train", balancing_poles, "cartpoles"},
                                        {"train", sensing_worlds, "images"},
                                        {"assets", scene_loading},
                                        {"assets", asset_reopening},
                                        {"ui", moving_sprites},
                                        {"ui", widget_layout},
                                        {"script", script_movers},
                                        {"script", script_reloading},
                                        {"startup", startup},
                                        {"world", animated_crowd, "foxes"},
                                        {"world", particle_storm, "particles"},
                                        {"world", valley_flight, "flight"},
                                        {"gallery", gallery_tour}};

int run(std::vector<std::string_view> arguments) {
  const bool json = std::erase(arguments, "--json") > 0;
  std::vector<std::string_view> names{"editor"};
  for (const NamedSuite& suite : suites) {
    for (const std::string_view name : {suite.name, suite.part}) {
      if (!name.empty() && !std::ranges::contains(names, name)) {
        names.push_back(name);
      }
    }
  }
  for (const std::string_view name : arguments) {
    if (!std::ranges::contains(names, name)) {
      std::fputs(
          format_text("There is no benchmark '{}'. {}\n", name, suggest(name, names)).c_str(),
          stderr);
      return 2;
    }
  }
  for (const NamedSuite& suite : suites) {
    if (!arguments.empty() && !std::ranges::contains(arguments, suite.name) &&
        !std::ranges::contains(arguments, suite.part)) {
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
