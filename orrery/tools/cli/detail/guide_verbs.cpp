#include <orrery/host/guide/explain.hpp>
#include <orrery/host/session/project_registry.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/workspace/checker.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/opening.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <cstdio>

namespace orrery::detail {
namespace {

int print(const std::string& text) {
  return std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0 ? 0 : 1;
}

/// With the components of the project, if one is named.
Result<std::shared_ptr<const Registry>> registry_for(const Arguments& arguments) {
  if (arguments.folder.empty()) {
    return make_registry(known_modules(arguments));
  }
  ORRERY_TRY_ASSIGN(const Project project, open_damaged_project(arguments.folder));
  ORRERY_TRY_ASSIGN(const ProjectRegistry made,
                    make_project_registry(project, known_modules(arguments)));
  return made.fault ? fail(*made.fault) : Result<std::shared_ptr<const Registry>>(made.registry);
}

/// Makes a verb of a function that needs every command and component, but no session.
template <Result<int> (*Run)(const Arguments&, const Registry&)>
int with_registry(const Arguments& arguments) {
  const Result<int> status = registry_for(arguments).and_then(
      [&](const auto& registry) { return Run(arguments, *registry); });
  return status ? *status : report_failure(arguments, status.error());
}

std::string counted(std::size_t count, std::string_view noun) {
  return format_text("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Result<ProjectReport> check_folder(const Arguments& arguments) {
  // The check reports what is wrong with the settings among the rest.
  ORRERY_TRY_ASSIGN(const Project project, open_damaged_project(arguments.folder));
  ORRERY_TRY_ASSIGN(const auto session, Session::open(project, {.modules = known_modules(arguments),
                                                                .open_broken = true}));
  return Checker(*session).check_project([] { return Result<>(); });
}

int check_project(const Arguments& arguments) {
  const Result<ProjectReport> checked = check_folder(arguments);
  if (!checked) {
    return report_failure(arguments, checked.error());
  }
  const ProjectReport& found = *checked;
  const std::size_t errors = count_errors(found.problems);
  Value problems = Value::array();
  std::string text;
  for (const Problem& problem : found.problems) {
    const Error& error = problem.error;
    problems.push(problem.to_value());
    text += format_text("{}: {} [{}]\n  hint: {}\n",
                        problem.severity == Severity::error ? "error" : "warning",
                        error.located_message(), error.code, error.hint);
  }
  text += format_text("{} checked: {}, {}\n", counted(found.files, "file"),
                      counted(errors, "error"), counted(found.problems.size() - errors, "warning"));
  Value result = found.summary();
  result.set("problems", std::move(problems));
  const int status = arguments.json ? report(arguments, result) : print(text);
  return errors > 0 ? 1 : status;
}

Result<int> discover(const Arguments& arguments, const Registry& registry) {
  std::vector<CatalogueEntry> entries = make_catalogue(registry, InputMap());
  if (!arguments.topic.empty()) {
    ORRERY_TRY_ASSIGN(entries, select_entries(entries, arguments.topic));
  }
  if (arguments.json) {
    return report(arguments, catalogue_value(entries));
  }
  std::string text;
  std::string_view section;
  for (const CatalogueEntry& entry : entries) {
    if (!arguments.topic.empty()) {
      text += (text.empty() ? "" : "\n") + explain(entry);
      continue;
    }
    if (std::exchange(section, entry.section) != entry.section) {
      text += format_text("{}{}:\n", text.empty() ? "" : "\n", section);
    }
    text += format_text("  {:<22} {}\n", entry.name(), entry.summary());
  }
  return print(text);
}

Result<int> explain_topic(const Arguments& arguments, const Registry& registry) {
  if (!arguments.topic.empty()) {
    ORRERY_TRY_ASSIGN(const std::string text, explain(registry, arguments.topic));
    const Value result = Value::object({{"topic", arguments.topic}, {"text", text}});
    return arguments.json ? report(arguments, result) : print(text);
  }
  const Value topics = list_topics();
  std::string text;
  for (const std::string_view kind : {"examples", "pages"}) {
    text += format_text("{}:\n", kind);
    for (const Value& topic : topics[kind].items()) {
      text += format_text("  {:<14} {}\n", topic["name"].as_string(), topic["title"].as_string());
    }
    text += '\n';
  }
  return arguments.json ? report(arguments, topics)
                        : print(format_text("{}{}\n", text, topics["hint"].as_string()));
}

}  // namespace

std::vector<Verb> guide_verbs() {
  const Option project = text("--project", "DIR", &Arguments::folder,
                              "A project, whose own components are then known too");
  return {
      {"check",
       "List the faults in every file and reference of a project",
       check_project,
       {required(text("DIR", "DIR", &Arguments::folder, "The project's folder"))}},
      {"discover",
       "List the commands, components, events and script API; with --json, their schemas too",
       with_registry<discover>,
       {text("GROUP", "GROUP", &Arguments::topic,
             "Only this group or name, in full: entity, components, script, sim.step"),
        project}},
      {"explain",
       "Show a worked example or a page of the manual, or say what a name or error code means",
       with_registry<explain_topic>,
       {text("TOPIC", "TOPIC", &Arguments::topic, "Without one, it lists the examples and pages"),
        project}},
  };
}

}  // namespace orrery::detail
