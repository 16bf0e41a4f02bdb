#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/opening.hpp>
#include <orrery/tools/cli/detail/report.hpp>
#include <orrery/tools/cli/detail/run_verb.hpp>

#include <iostream>

namespace orrery::detail {
namespace {

int new_project(const Arguments& arguments) {
  const Result<Project> project = create_project(arguments.folder, arguments.template_name);
  if (!project) {
    return report_failure(arguments, project.error());
  }
  if (const auto written = write_sdk(*project, all_modules()); !written) {
    return report_failure(arguments, written.error());
  }
  const Result<> trusted = grant_trust(*project);
  if (!trusted) {
    standard_error_log().write(Severity::warning, "project",
                               fail(trusted.error()).within("it is not trusted yet").error());
  }
  return report(arguments, Value::object({{"path", project->folder.path()},
                                          {"scene", project->start_scene},
                                          {"trusted", trusted.has_value()}}));
}

int run_project(const Arguments& arguments) {
  return run_opened(arguments,
                    open_session(arguments, arguments.serve ? Door::served : Door::direct, true));
}

int serve_batch(const Arguments& arguments) {
  const Result<Opened> opened = open_session(arguments, Door::piped);
  if (!opened) {
    return report_failure({.json = true}, opened.error());
  }
  bool failed = false;
  std::string line;
  for (int number = 1; std::getline(std::cin, line); ++number) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) {
      continue;
    }
    Result<Value> request = parse_json(line);
    if (!request) {
      request.error().file = "standard input";
      request.error().line = number;
    }
    Value reply = Value::object({{"ok", false}});
    if (request) {
      reply = (*opened)->session().reply_to(*request);
    } else {
      reply.set("error", error_to_value(request.error()));
    }
    failed |= !reply["ok"].as_boolean();
    std::cout << write_json(reply) << '\n' << std::flush;
  }
  return failed || !std::cout ? 1 : 0;
}

int check_replay(const Arguments& arguments) {
  const Result<ReplayOutcome> outcome =
      open_project(arguments.folder).and_then([&](const Project& project) -> Result<ReplayOutcome> {
        ORRERY_TRY_ASSIGN(const std::string bytes, read_file(arguments.file));
        return replay(project, Setup(arguments, project).options, bytes, arguments.file);
      });
  if (!outcome) {
    return report_failure(arguments, outcome.error());
  }
  if (outcome->divergence) {
    return report_divergence(arguments, *outcome->divergence);
  }
  const std::vector<Value> changed(outcome->changed_files.begin(), outcome->changed_files.end());
  return report(arguments, Value::object({{"tick", outcome->tick},
                                          {"hash", to_hex(outcome->hash)},
                                          {"changed_files", Value::array(changed)}}));
}

}  // namespace

std::vector<Verb> project_verbs() {
  return {{"new",
           "Make a project",
           new_project,
           {required(text("DIR", "DIR", &Arguments::folder,
                          "A folder that is empty, or does not exist")),
            text("--template", "NAME", &Arguments::template_name,
                 "empty-3d, empty-2d, platformer or cpp")}},
          {"run", "Play a project", run_project, run_options()},
          {"batch", "Answer requests in a paused session: a line of JSON in, a line out",
           serve_batch, session_options()},
          {"replay", "Play a recording, and check each tick's hash", check_replay,
           project_options(
               {required(text("FILE", "FILE", &Arguments::file, "From 'orrery run --record'"))})}};
}

}  // namespace orrery::detail
