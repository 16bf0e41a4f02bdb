#pragma once

#include <orrery/host/project/project.hpp>
#include <orrery/host/session/modules.hpp>
#include <orrery/world/reflect/verbatim.hpp>

// Runs a scenario for many seeds and parameters. docs/sweeps.md is the manual.

namespace orrery {

class Screen;

struct SweepParameter {
  SharedString name;
  SharedString entity;
  SharedString file;
  SharedString field;
  SharedArray<Verbatim> values;
  std::optional<double> from;
  std::optional<double> to;
  std::uint32_t steps = 5;
  bool whole = false;
  bool log = false;
};

enum class SweepOver : std::uint8_t { last, least, most, mean, sum, when };

struct SweepMeasure {
  SharedString name;
  Verbatim value;
  SweepOver over = SweepOver::last;
};

/// A .sweep file. detail/plan.cpp documents each field.
struct SweepFile {
  SharedString scenario;
  std::optional<std::uint32_t> seeds;
  std::uint64_t first_seed = 0;
  std::optional<std::uint32_t> samples;
  SharedArray<SweepParameter> parameters;
  SharedArray<SweepMeasure> measures;
  Verbatim until;
  double timeout = 600;
};

void describe(Describer<SweepParameter>& type);
void describe(Describer<SweepOver>& type);
void describe(Describer<SweepMeasure>& type);
void describe(Describer<SweepFile>& type);

/// A .sweep file of the project. Any other path is taken for a scenario, and gives a sweep of that.
Result<SweepFile> read_sweep(const Project& project, std::string_view path);

struct SweepProgress {
  std::size_t done = 0;
  std::size_t total = 0;
  std::size_t failed = 0;
  std::size_t resumed = 0;  ///< Of those done, how many an earlier run left.
  double seconds = 0;
};

struct SweepOptions {
  std::string path;      ///< What it was read from, which names it and its errors.
  std::string out;       ///< A folder; by default temp/sweeps/NAME in the project.
  unsigned workers = 0;  ///< 0 for one on each core.
  std::string ray;       ///< A cluster's address, in place of those.
  std::optional<std::pair<std::size_t, std::size_t>> rows;  ///< Only from the one to the other.
  bool fresh = false;                                       ///< Keep no row of an earlier run.
  bool stops_at_failure = false;
  std::size_t evidence = 3;  ///< How many failed rows get a replay and a screenshot.
  std::string program_folder;
  std::function<void(const SweepProgress&)> progress = [](const SweepProgress&) {};
  std::function<bool()> cancelled = [] { return false; };
};

/// Writes its files, and gives the summary. Each row runs in a child process, so one that crashes
/// or hangs is a row like any other. After `cancelled` or any other error, the finished rows are
/// kept.
Result<Value> run_sweep(const Project& project, const SweepFile& file, const SweepOptions& options);

/// The summary as tables.
std::string sweep_text(const Value& summary);
/// Fails if a row had an error, or a measure never had a value.
Result<> check_sweep(const Value& summary);

/// The one argument of a child that runs rows.
inline constexpr std::string_view sweep_worker_flag = "--sweep-worker";
/// That child's life. `modules` gives those of its sessions.
Result<> serve_sweep_rows(FunctionRef<std::vector<Module>(const std::shared_ptr<Screen>&)> modules);

/// .sweep files, and sweep.run.
void register_sweeps(Registry& registry);

}  // namespace orrery
