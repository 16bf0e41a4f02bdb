#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/scenario/report.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/opening.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <cstdio>

namespace orrery::detail {
namespace {

using Outcomes = std::vector<ScenarioOutcome>;

/// A slip in the name must not turn a scene or a script into a report.
Result<> check_junit_path(const std::string& path) {
  std::string buffer;
  const std::string old = read_file(path).value_or("");
  if (!old.empty() && !decode_text(old, buffer).contains("<testsuite")) {
    return fail("wrong_kind", "this file is not a JUnit report, and would be replaced")
        .hint("Give another name, or delete the file.")
        .in_file(path);
  }
  return {};
}

Result<Outcomes> run_all(const Arguments& arguments, const Project& project) {
  const Setup setup(arguments, project);
  ORRERY_TRY_ASSIGN(Outcomes outcomes,
                    run_scenarios(project, setup.options,
                                  {.filter = arguments.filter, .sync_test = arguments.sync_test}));
  for (ScenarioOutcome& outcome : outcomes) {
    save_screenshot(project, setup.loader.screen(), outcome);
  }
  return outcomes;
}

/// A run that could not start is a failure there too, so that an old report cannot stand for it.
Result<> write_junit(const std::string& path, std::string_view suite,
                     const Result<Outcomes>& outcomes) {
  return write_file(
      path, junit_xml(suite, outcomes ? *outcomes
                                      : Outcomes{{.path = "tests", .error = outcomes.error()}}));
}

int report_outcomes(const Arguments& arguments, const Outcomes& outcomes, const Result<>& written) {
  std::string text;
  Value scenarios = Value::array();
  std::size_t failed = 0;
  for (const ScenarioOutcome& outcome : outcomes) {
    text += outcome_text(outcome);
    scenarios.push(outcome_value(outcome));
    failed += outcome.error ? 1 : 0;
  }
  const std::size_t passed = outcomes.size() - failed;
  const Value result = Value::object({{"passed", passed},
                                      {"failed", failed},
                                      {"total", outcomes.size()},
                                      {"scenarios", scenarios}});
  if (!arguments.json) {
    std::fputs(format_text("{}{} passed, {} failed\n", text, passed, failed).c_str(), stdout);
  }
  if (!written) {
    return report_failure(arguments, written.error(), result);
  }
  if (!arguments.json) {
    return std::fflush(stdout) == 0 && failed == 0 ? 0 : 1;
  }
  const Result<> all_passed = check_all_passed(outcomes);
  return all_passed ? report(arguments, result)
                    : report_failure(arguments, all_passed.error(), result);
}

int test_project(const Arguments& arguments) {
  if (const Result<> usable = check_junit_path(arguments.junit); !usable) {
    return report_failure(arguments, usable.error());
  }
  const Result<Project> project = open_project(arguments.folder);
  const Result<Outcomes> outcomes =
      project.and_then([&](const Project& opened) { return run_all(arguments, opened); });
  const Result<> written =
      arguments.junit.empty()
          ? Result<>()
          : write_junit(arguments.junit, project ? project->name : arguments.folder, outcomes);
  return outcomes ? report_outcomes(arguments, *outcomes, written)
                  : report_failure(arguments, outcomes.error());
}

}  // namespace

std::vector<Verb> test_verbs() {
  return {{"test", "Runs the scenarios in the project's tests/", test_project,
           project_options(
               {text("FILTER", "FILTER", &Arguments::filter, "Only those whose path contains this"),
                text("--junit", "FILE", &Arguments::junit, "Also write a JUnit XML report"),
                flag("--sync-test", &Arguments::sync_test,
                     "Also look for state that is not in the world")})}};
}

}  // namespace orrery::detail
