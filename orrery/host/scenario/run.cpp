#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/scenario/detail/performance.hpp>
#include <orrery/host/scenario/run.hpp>

#include <cstdio>
#include <set>
#include <thread>

namespace orrery {
namespace {

constexpr std::size_t log_lines_kept = 20;

/// `visited` ends a loop of links.
void find_scenarios(const Folder& project, const std::string& folder,
                    std::set<std::string>& visited, std::vector<std::string>& found) {
  const Result<std::string> absolute = project.resolve(folder);
  if (!absolute) {
    // A link out of the project: reading it fails, which is better than passing without it.
    found.push_back(folder);
    return;
  }
  if (!visited.insert(absolute_path(*absolute)).second) {
    return;
  }
  for (const std::string& name : list_folder(*absolute)) {
    const std::string path = format_text("{}/{}", folder, name);
    if (name.starts_with('.')) {
      continue;
    }
    if (is_folder(format_text("{}/{}", *absolute, name))) {
      find_scenarios(project, path, visited, found);
    } else if (file_extension(name) == ".json" || file_extension(name) == ".scenario") {
      found.push_back(path);
    }
  }
}

Result<std::vector<std::string>> choose_scenarios(const Project& project, std::string_view filter) {
  std::set<std::string> visited;
  std::vector<std::string> all;
  find_scenarios(project.folder, project.tests_folder, visited, all);
  if (all.empty()) {
    return fail("no_scenarios", "the project has no scenario")
        .hint(
            R"(Write one in tests/NAME.json, like {"kind": "scenario", "version": 1, "ticks": 60, )"
            R"("assertions": [{"always": {"entity": "Player", "exists": true}}]}.)");
  }
  std::ranges::sort(all);
  std::vector<std::string> chosen = all;
  std::erase_if(chosen, [&](const std::string& path) { return !path.contains(filter); });
  if (chosen.empty()) {
    return fail("no_scenarios", "no scenario has '{}' in its path", filter)
        .hint(suggest(filter, std::vector<std::string_view>(all.begin(), all.end())));
  }
  return chosen;
}

/// temp/tests/win, for tests/win.json.
std::string evidence_path(std::string_view scenario) {
  scenario.remove_suffix(scenario.ends_with(".json") ? file_extension(scenario).size() : 0);
  return format_text("temp/{}", scenario);
}

/// Gives the file's absolute path, or else notes why there is none.
std::string save_evidence(const Project& project, ScenarioOutcome& outcome, std::string_view what,
                          std::string_view extension, const Result<std::string>& bytes) {
  const std::string path = format_text("{}{}", outcome.evidence, extension);
  const Result<std::string> saved = bytes.and_then([&](const std::string& contents) {
    return project.folder.write(path, contents).and_then([&] {
      return project.folder.resolve(path);
    });
  });
  if (!saved) {
    outcome.notes.push_back(
        format_text("there is no {}: {}", what, saved.error().located_message()));
  }
  return saved.value_or("");
}

void gather_evidence(Session& session, bool step_failed, const ScenarioOptions& options,
                     ScenarioOutcome& outcome) {
  outcome.replay = save_evidence(
      session.project(), outcome, "replay", ".replay",
      Recorder::record_history(session, session.main(),
                               {session.document().path, step_failed, options.check_cancelled}));
  World& world = session.main().world();
  if (Result<Extract> drawn = still_extract(world)) {
    outcome.view = *std::move(drawn);
  } else {
    // The fault may be in `update` itself.
    outcome.view.emplace().reset(world);
  }
}

SessionOptions options_for(const detail::Scenario& scenario, SessionOptions options,
                           const std::shared_ptr<std::vector<std::string>>& lines) {
  options.scene = scenario.scene;
  options.seed = scenario.seed;
  options.scheduler = std::make_shared<Scheduler>(1);
  options.feed = nullptr;
  options.open_broken = options.keep_faults = options.watch = false;
  options.log = Log([lines](const LogRecord& record) {
    if (lines->size() == log_lines_kept) {
      lines->erase(lines->begin());
    }
    lines->push_back(format_log_text(record));
  });
  return options;
}

Result<> run_file(const Project& project, const SessionOptions& base,
                  const ScenarioVariant& variant, const ScenarioOptions& options,
                  ScenarioOutcome& outcome) {
  if (!outcome.evidence.empty()) {
    // What an earlier failure left would pass for this run's.
    for (const char* extension : {".replay", ".png"}) {
      std::ignore =
          std::remove(project.folder.resolve(outcome.evidence + extension).value_or("").c_str());
    }
  }
  ORRERY_TRY_ASSIGN(const std::string text, project.folder.read(outcome.path));
  ORRERY_TRY_ASSIGN(detail::Scenario scenario, detail::parse_scenario(text));
  outcome.seed = scenario.seed = variant.seed.value_or(scenario.seed);
  outcome.name = scenario.name;
  const auto lines = std::make_shared<std::vector<std::string>>();
  const auto opened = Session::open(project, options_for(scenario, base, lines));
  if (!opened) {
    return detail::scene_failure(scenario, opened.error());
  }
  Session& session = **opened;
  ORRERY_TRY_ASSIGN(auto conditions, detail::parse_conditions(scenario, session.registry()));
  ORRERY_TRY(detail::check_orders(scenario, session.registry(), session.main().start()));
  detail::Performance performance(scenario, std::move(conditions), session, variant, options);
  Result<> played = performance.play();
  outcome.tick = session.main().world().tick();
  outcome.hash = session.main().world().hash();
  if (!played && options.check_cancelled() && !outcome.evidence.empty()) {
    outcome.log = *lines;
    gather_evidence(session, performance.step_failed(), options, outcome);
  }
  return played;
}

}  // namespace

ScenarioOutcome run_scenario(const Project& project, const SessionOptions& base,
                             std::string_view path, const ScenarioVariant& variant,
                             const ScenarioOptions& options) {
  const double start = wall_seconds();
  ScenarioOutcome outcome{.path = std::string(path), .evidence = variant.evidence};
  if (const Result<> passed = run_file(project, base, variant, options, outcome); !passed) {
    outcome.error = fail(passed.error()).in_file(path).error();
  }
  outcome.seconds = wall_seconds() - start;
  return outcome;
}

Result<std::vector<ScenarioOutcome>> run_scenarios(const Project& project,
                                                   const SessionOptions& base,
                                                   const ScenarioOptions& options) {
  ORRERY_TRY_ASSIGN(const std::vector<std::string> paths,
                    choose_scenarios(project, options.filter));
  std::vector<ScenarioOutcome> outcomes(paths.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < paths.size() && options.check_cancelled(); i = next++) {
      outcomes[i] =
          run_scenario(project, base, paths[i], {.evidence = evidence_path(paths[i])}, options);
    }
  };
  // These are not jobs: a thread that waits inside another world's tick would pick one up, and that
  // tick would last as long as the scenario.
  const std::size_t threads = base.scheduler != nullptr ? base.scheduler->threads() : 1;
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min(threads, paths.size())) {
    helpers.emplace_back(work);
  }
  work();
  helpers.clear();
  ORRERY_TRY(options.check_cancelled());
  return outcomes;
}

void save_screenshot(const Project& project, Screen& screen, ScenarioOutcome& outcome) {
  if (const std::optional<Extract> view = std::exchange(outcome.view, std::nullopt)) {
    outcome.screenshot = save_evidence(project, outcome, "screenshot", ".png",
                                       screen.capture(*view, default_picture_size));
  }
}

}  // namespace orrery
