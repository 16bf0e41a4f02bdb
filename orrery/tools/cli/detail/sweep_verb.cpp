#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/sweep/sweep.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <cstdio>
#include <ranges>

namespace orrery::detail {
namespace {

using RowRange = std::pair<std::uint64_t, std::uint64_t>;

/// "7" or "7-19".
Result<RowRange> parse_range(const std::string& text) {
  const std::size_t dash = text.find('-');
  const auto first = parse_unsigned(text.substr(0, dash));
  const auto last = dash == std::string::npos ? first : parse_unsigned(text.substr(dash + 1));
  if (!first || !last || *first > *last) {
    return fail("out_of_range", "'{}' is not a number, or a range such as 10-19", text);
  }
  return RowRange(*first, *last);
}

/// What is not JSON is text.
Value parse_level(std::string_view text) {
  Value value = parse_json(text).value_or(Value(text));
  value.set_line(0);
  return value;
}

/// "ENTITY:FIELD=1,2,3", or "FILE:FIELD=1..5", with "/STEPS" if it likes.
Result<SweepParameter> parse_variation(const Project& project, std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::size_t colon = text.substr(0, equals).rfind(':');
  if (equals == std::string_view::npos || colon == std::string_view::npos) {
    return fail("invalid_request", "--vary cannot be '{}'", text)
        .hint("Write it like Ball:RigidBody.mass=1,2,5, or prefabs/a.prefab:FIELD=1..5/9.");
  }
  const std::string_view owner = text.substr(0, colon);
  const std::string_view levels = text.substr(equals + 1);
  SweepParameter parameter{.name = text.substr(0, equals),
                           .field = text.substr(colon + 1, equals - colon - 1)};
  (project.folder.has_file(owner) || owner.contains('/') ? parameter.file : parameter.entity) =
      owner;
  if (const std::size_t dots = levels.find(".."); dots != std::string_view::npos) {
    const std::size_t slash = std::min(levels.find('/'), levels.size());
    const Value from = parse_level(levels.substr(0, dots));
    const Value to = parse_level(levels.substr(dots + 2, slash - dots - 2));
    if (from.is_number() && to.is_number()) {
      ORRERY_TRY_ASSIGN(const std::uint64_t steps,
                        slash < levels.size()
                            ? parse_whole(std::string(levels.substr(slash + 1)), 2, 10'000)
                            : Result<std::uint64_t>(parameter.steps));
      parameter.steps = static_cast<std::uint32_t>(steps);
      parameter.from = from.as_number();
      parameter.to = to.as_number();
      parameter.whole = from.kind() == Value::Kind::integer && to.kind() == Value::Kind::integer;
      return parameter;
    }
  }
  // As a list first, for values that have commas in them.
  for (const Value list = parse_level(format_text("[{}]", levels));
       const Value& level : list.items()) {
    parameter.values.edit().push_back({level});
  }
  if (parameter.values.empty()) {
    for (const auto level : std::views::split(levels, ',')) {
      parameter.values.edit().push_back({parse_level(std::string_view(level))});
    }
  }
  return parameter;
}

/// The file may be named from the current folder too, as a shell completes it.
std::string path_in_project(const Project& project, const std::string& given) {
  const std::string whole = absolute_path(given);
  const std::string root = project.folder.path() + "/";
  return !project.folder.has_file(given) && whole.starts_with(root) && is_file(whole)
             ? whole.substr(root.size())
             : given;
}

Result<SweepFile> sweep_of(const Project& project, const std::string& path,
                           const Arguments& arguments) {
  const SweepArguments& given = arguments.sweep;
  ORRERY_TRY_ASSIGN(SweepFile file, read_sweep(project, path));
  file.seeds = given.seeds ? std::optional(static_cast<std::uint32_t>(*given.seeds)) : file.seeds;
  file.samples =
      given.samples ? std::optional(static_cast<std::uint32_t>(*given.samples)) : file.samples;
  file.first_seed = given.first_seed.value_or(file.first_seed);
  for (const std::string& text : given.variations) {
    ORRERY_TRY_ASSIGN(file.parameters.edit().emplace_back(), parse_variation(project, text));
  }
  for (const std::string& text : given.measures) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) {
      return fail("invalid_request", "--measure cannot be '{}'", text)
          .hint(R"(Write it like "height=entity('Ball').position.y".)");
    }
    file.measures.edit().push_back({text.substr(0, equals), {text.substr(equals + 1)}});
  }
  return file;
}

/// A line each second at first, and fewer as it goes on.
class ProgressLines {
 public:
  void operator()(const SweepProgress& now) {
    if (now.seconds < next_ && now.done < now.total) {
      return;
    }
    const std::size_t made = now.done - now.resumed;
    const std::string rest =
        made > 0 && now.done < now.total
            ? format_text(", about {:.0f} s left", now.seconds *
                                                       static_cast<double>(now.total - now.done) /
                                                       static_cast<double>(made))
        : made == 0 && now.resumed > 0 ? ", kept from an earlier run"
                                       : "";
    if (std::exchange(shown_, now.done) != now.done) {
      std::fputs(
          format_text("{} of {} rows, {} did not pass{}\n", now.done, now.total, now.failed, rest)
              .c_str(),
          stderr);
      next_ = now.seconds + std::clamp(now.seconds / 10, 1.0, 30.0);
    }
  }

 private:
  double next_ = 0;
  std::size_t shown_ = SIZE_MAX;
};

Result<Value> run_asked_sweep(const Arguments& arguments) {
  const SweepArguments& given = arguments.sweep;
  ORRERY_TRY_ASSIGN(const Project project, open_project(arguments.folder));
  const std::string path = path_in_project(project, arguments.file);
  ORRERY_TRY_ASSIGN(const SweepFile file, sweep_of(project, path, arguments));
  const std::atomic<bool>& stop = catch_stop_requests();
  return run_sweep(project, file,
                   {.path = path,
                    .out = arguments.out,
                    .workers = static_cast<unsigned>(arguments.threads),
                    .ray = given.ray,
                    .rows = given.rows,
                    .fresh = given.fresh,
                    .stops_at_failure = given.stops_at_failure,
                    .evidence = given.evidence.value_or(SweepOptions().evidence),
                    .progress = ProgressLines(),
                    .cancelled = [&] { return stop.load(); }});
}

int sweep_project(const Arguments& arguments) {
  const Result<Value> summary = run_asked_sweep(arguments);
  if (!summary) {
    return report_failure(arguments, summary.error());
  }
  Result<> sound = check_sweep(*summary);
  if (sound && arguments.sweep.stops_at_failure && !(*summary)["failures"].items().empty()) {
    sound = fail("scenarios_failed", "a row has failed").hint("Its replay shows how.");
  }
  if (!arguments.json) {
    std::fputs(format_text("{}\nresults.csv, summary.json, report.html and plots/ are in {}\n",
                           sweep_text(*summary), (*summary)["folder"].as_string())
                   .c_str(),
               stdout);
  }
  return !sound           ? report_failure(arguments, sound.error(), *summary)
         : arguments.json ? report(arguments, summary)
                          : 0;
}

Option sweep_number(std::string name, std::optional<std::uint64_t> SweepArguments::* target,
                    std::uint64_t least, std::uint64_t most, std::string doc) {
  return {std::move(name), "N", std::move(doc), [=](Arguments& arguments, const std::string& text) {
            return parse_whole(text, least, most).transform([&](std::uint64_t number) {
              arguments.sweep.*target = number;
            });
          }};
}

Option sweep_flag(std::string name, bool SweepArguments::* target, std::string doc) {
  return {std::move(name), "", std::move(doc), [=](Arguments& arguments, const std::string& text) {
            arguments.sweep.*target = text == "true";
            return Result<>();
          }};
}

Option sweep_list(std::string name, std::string shape,
                  std::vector<std::string> SweepArguments::* target, std::string doc) {
  return {.name = std::move(name),
          .shape = std::move(shape),
          .doc = std::move(doc),
          .read =
              [=](Arguments& arguments, const std::string& text) {
                (arguments.sweep.*target).push_back(text);
                return Result<>();
              },
          .repeats = true};
}

}  // namespace

Verb sweep_verb() {
  constexpr std::uint64_t most = 1'000'000;
  return {"sweep", "Runs a scenario for many seeds and parameters, and writes a CSV and plots",
          sweep_project,
          project_options(
              {required(text("FILE", "FILE", &Arguments::file,
                             "A .sweep file or a scenario, in the project")),
               sweep_number("--seeds", &SweepArguments::seeds, 1, most,
                            "How many seeds to run each set of values with"),
               sweep_number("--first-seed", &SweepArguments::first_seed, 0, UINT64_MAX - most,
                            "They count up from it; by default 0"),
               sweep_number("--samples", &SweepArguments::samples, 1, most,
                            "Draw so many sets of values, in place of the grid"),
               sweep_list(
                   "--vary", "WHAT=VALUES", &SweepArguments::variations,
                   "A parameter: ENTITY:FIELD or FILE:FIELD, and 1,2,5 or 1..5 or 0.5..2.0/STEPS"),
               sweep_list("--measure", "NAME=FORMULA", &SweepArguments::measures,
                          "A column with that value at a run's end"),
               text("--out", "DIR2", &Arguments::out,
                    "For the results; by default temp/sweeps/NAME in the project"),
               {"--ray", "ADDRESS", "Run the rows on that Ray cluster",
                [](Arguments& arguments, const std::string& text) {
                  arguments.sweep.ray = text;
                  return Result<>();
                }},
               {"--rows", "A-B", "Run only these rows",
                [](Arguments& arguments, const std::string& text) {
                  return parse_range(text).transform(
                      [&](RowRange rows) { arguments.sweep.rows = rows; });
                }},
               sweep_flag("--fresh", &SweepArguments::fresh, "Keep no row of an earlier run"),
               sweep_flag("--stop-at-failure", &SweepArguments::stops_at_failure,
                          "End, with status 1, once a row has failed"),
               sweep_number("--evidence", &SweepArguments::evidence, 0, 10,
                            "How many failures get a replay and a screenshot; by default 3")}),
          ". tests/smoke.json --seeds 100"};
}

}  // namespace orrery::detail
