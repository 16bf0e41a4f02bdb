#include <orrery/base/core/hash.hpp>
#include <orrery/base/core/version.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/native/native_game.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/host/sweep/detail/crews.hpp>
#include <orrery/host/sweep/detail/results.hpp>

#include <future>

namespace orrery {
namespace sweeping {
namespace {

std::string_view name_of_sweep(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

/// What is another sweep's output, or a link out of the project, is left out.
void list_sources(const Folder& project, const std::string& below,
                  std::vector<std::string>& files) {
  constexpr std::ptrdiff_t deepest = 32;
  for (const std::string& name : list_folder(format_text("{}/{}", project.path(), below))) {
    const std::string path = below + name;
    const std::string absolute = project.resolve(path).value_or("");
    if (name.starts_with('.') || name == "__pycache__" || is_engine_path(path) ||
        is_file(absolute + "/rows.jsonl")) {
      continue;
    }
    if (is_folder(absolute) && std::ranges::count(path, '/') < deepest) {
      list_sources(project, path + '/', files);
    } else if (is_file(absolute)) {
      files.push_back(path);
    }
  }
}

/// Equal for two runs only if their rows are.
std::uint64_t key_of(const Job& job) {
  std::uint64_t key = hash_text(job.plan.text(), hash_text(engine_version()));
  for (const std::string& path : job.files) {
    if (!path.ends_with(".sweep") && !path.ends_with(".md")) {
      key = hash_text(job.project.folder.read(path).value_or(""), hash_text(path, key));
    }
  }
  return key;
}

/// Waits for one request, and gives up if the sweep is cancelled.
Result<Value> ask_patiently(Hand& hand, const Value& request, const SweepOptions& options) {
  const std::stop_source stop;
  auto reply = std::async(std::launch::async, [&] { return hand.ask(request, stop.get_token()); });
  while (reply.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (options.cancelled()) {
      std::stop_source(stop).request_stop();
    }
  }
  return reply.get();
}

/// So that a slip in a name is one error, and not one in each row.
Result<> check_first_row(const Job& job, const SweepOptions& options) {
  Hand hand(job);
  const auto checked = ask_patiently(hand, Value::object({{"row", 0}, {"check", true}}), options);
  return checked || checked.error().code == "child_crashed"
             ? Result<>()
             : fail(checked.error()).in_file(options.path);
}

Result<> run_missing(const Job& job, const SweepOptions& options, Ledger& ledger,
                     SweepProgress& progress) {
  const auto [first, last] =
      options.rows.value_or(std::pair<std::size_t, std::size_t>(0, job.plan.size() - 1));
  if (first > last || last >= job.plan.size()) {
    return fail("out_of_range", "this sweep has rows 0 to {}, and not {} to {}",
                job.plan.size() - 1, first, last)
        .hint("Give rows in that range.");
  }
  std::vector<std::size_t> missing;
  for (std::size_t row = first; row <= last; ++row) {
    const auto known = ledger.rows().find(row);
    if (known == ledger.rows().end()) {
      missing.push_back(row);
    } else {
      progress.failed += known->second.status != Status::passed ? 1 : 0;
    }
  }
  progress.total = last - first + 1;
  progress.done = progress.resumed = progress.total - missing.size();
  const double start = wall_seconds();
  const auto collect = [&](std::span<const Row> rows) -> Result<bool> {
    // Ctrl+C reaches the children too, so their rows since the last look may be its doing.
    if (options.cancelled()) {
      return fail("cancelled", "the sweep was interrupted after {} of {} rows", progress.done,
                  progress.total)
          .hint("Run it again to go on from there.");
    }
    ORRERY_TRY(ledger.add(rows));
    progress.done += rows.size();
    progress.failed += rows.size() - std::ranges::count(rows, Status::passed, &Row::status);
    progress.seconds = wall_seconds() - start;
    options.progress(progress);
    return !options.stops_at_failure || progress.failed == 0;
  };
  ORRERY_TRY_ASSIGN(const bool wanted, collect({}));
  if (missing.empty() || !wanted) {
    return {};
  }
  return options.ray.empty()
             ? run_locally(job, missing,
                           options.workers > 0 ? options.workers
                                               : std::max(std::thread::hardware_concurrency(), 1U),
                           collect)
             : run_on_ray(job, missing, options.ray, collect);
}

/// Runs the first failures again, for a replay and a screenshot of each.
void add_evidence(const Job& job, const SweepOptions& options, Value& summary) {
  Hand hand(job);
  std::vector<Value> failures(std::from_range, summary["failures"].items());
  for (Value& failure : std::span(failures).first(std::min(options.evidence, failures.size()))) {
    const std::string path =
        format_text("temp/sweeps/{}-failures/row-{}", name_of_sweep(options.path),
                    failure["row"].to_unsigned().value_or(0));
    const bool ended = !failure["hash"].as_string().empty();
    const Value reply =
        ended ? ask_patiently(hand, Value::object({{"row", failure["row"]}, {"evidence", path}}),
                              options)
                    .value_or(Value())
              : Value();
    for (const std::string_view key : {"replay", "screenshot"}) {
      if (!reply[key].as_string().empty()) {
        failure.set(key, reply[key]);
      }
    }
  }
  summary.set("failures", Value::array(std::move(failures)));
}

struct RunSweep {
  SharedString path;
  std::optional<std::uint32_t> seeds;
  std::optional<std::uint32_t> samples;
  bool fresh = false;
};

void describe(Describer<RunSweep>& type) {
  type.name("sweep.run", "");
  type.field("path", &RunSweep::path, "A .sweep file, or a scenario.").required();
  type.field("seeds", &RunSweep::seeds, "In place of the file's.").range(1, most_rows);
  type.field("samples", &RunSweep::samples, "Likewise.").range(1, most_rows);
  type.field("fresh", &RunSweep::fresh, "Keep no row of an earlier run.");
}

Result<Value> run_sweep_command(SessionCall& call, const RunSweep& asked) {
  const Session& session = call.session;
  if (!session.options().script_limits.enabled) {
    return fail("read_only", "a sweep runs the project's scripts, which safe mode does not")
        .hint("Leave --safe-mode out.");
  }
  ORRERY_TRY(session.project().folder.check_writable("temp/sweeps", Content::output));
  ORRERY_TRY_ASSIGN(SweepFile file, read_sweep(session.project(), asked.path.view()));
  file.seeds = asked.seeds ? asked.seeds : file.seeds;
  file.samples = asked.samples ? asked.samples : file.samples;
  const SweepOptions options{.path = std::string(asked.path.view()),
                             .fresh = asked.fresh,
                             .program_folder = session.options().program_folder,
                             .cancelled = [&] { return !call.check_cancelled(); }};
  return call.unlocked([&] { return run_sweep(session.project(), file, options); });
}

}  // namespace
}  // namespace sweeping

Result<Value> run_sweep(const Project& project, const SweepFile& file,
                        const SweepOptions& options) {
  using namespace sweeping;
  const Result<Plan> plan = Plan::make(file);
  if (!plan) {
    return fail(plan.error()).in_file(options.path);
  }
  const std::string programs =
      options.program_folder.empty() ? programs_folder() : options.program_folder;
  ORRERY_TRY_ASSIGN(
      const std::optional<NativeBuild> game,
      build_native_game(project, NativeProgram::project, {.program_folder = programs}));
  Job job{project, *plan, game ? game->program : programs + "/orrery",
          options.out.empty()
              ? format_text("{}/sweeps/{}", project.temp_folder(), name_of_sweep(options.path))
              : absolute_path(options.out)};
  ORRERY_TRY(check_first_row(job, options));
  list_sources(project.folder, "", job.files);
  ORRERY_TRY_ASSIGN(Ledger ledger, Ledger::open(job.out, key_of(job), options.fresh));
  ORRERY_TRY(write_file(job.out + "/plan.sweep", plan->text()));
  SweepProgress progress;
  ORRERY_TRY(run_missing(job, options, ledger, progress));
  Value summary = summarise(*plan, ledger.rows());
  summary.set("resumed", progress.resumed);
  summary.set("folder", job.out);
  add_evidence(job, options, summary);
  ORRERY_TRY(write_results(job.out, *plan, ledger.rows(), summary));
  return summary;
}

void register_sweeps(Registry& registry) {
  registry.add_file_kind(sweeping::sweep_file_kind());
  add_session_command<sweeping::RunSweep>(registry,
                                          {"sweep.run", Effect::serves,
                                           "Runs a scenario for many seeds and parameters, writes "
                                           "a CSV and plots, and returns the summary.",
                                           R"({"path": "tests/stays.json", "seeds": 2})"},
                                          sweeping::run_sweep_command);
}

}  // namespace orrery
