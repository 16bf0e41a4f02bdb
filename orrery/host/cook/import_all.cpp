#include <orrery/host/cook/survey.hpp>

#include <algorithm>
#include <atomic>
#include <semaphore>
#include <thread>

namespace orrery {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct Task {
  std::string path;
  Result<bool> cooked;
};

Result<> run_tasks(const AssetLibrary& library, std::span<Task> tasks,
                   FunctionRef<Result<>()> check_cancelled) {
  const CookerOptions& options = library.cooker().options();
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const auto work = [&](const std::stop_token& cancel) {
    for (std::size_t i = next++; i < tasks.size() && !cancel.stop_requested(); i = next++) {
      tasks[i].cooked = library.import(tasks[i].path, cancel);
      ++done;
    }
  };
  Clock::time_point last_word = Clock::now();
  const std::size_t threads = std::min(options.workers, tasks.size());
  return run_cancellable(threads, work, [&] {
    if (const auto now = Clock::now(); now - last_word >= options.progress_interval) {
      last_word = now;
      const std::size_t count = done;
      const std::size_t percent = count * 100 / tasks.size();
      options.log.write(Severity::info, "import", "importing the project",
                        Value::object({{"done", count},
                                       {"total", tasks.size()},
                                       {"fraction", static_cast<double>(percent) / 100}}));
    }
    return check_cancelled();
  });
}

void sort_faults(std::vector<AssetFault>& faults) {
  // A broken .meta is found by the survey, and again by the import.
  const auto key = [](const AssetFault& fault) {
    return std::tuple(fault.severity != Severity::error, fault.error.file, fault.error.line,
                      fault.error.message);
  };
  std::ranges::sort(faults, {}, key);
  faults.erase(std::ranges::unique(faults, {}, key).begin(), faults.end());
}

}  // namespace

bool ImportReport::has_errors() const {
  return std::ranges::contains(faults, Severity::error, &AssetFault::severity);
}

Result<> run_cancellable(std::size_t threads, FunctionRef<void(const std::stop_token&)> work,
                         FunctionRef<Result<>()> check_cancelled) {
  // These threads wait for child processes, which is not what the job scheduler is for.
  std::counting_semaphore<> finished(0);
  std::vector<std::jthread> running(threads);
  for (std::jthread& thread : running) {
    thread = std::jthread([&](const std::stop_token& cancel) {
      work(cancel);
      finished.release();
    });
  }
  for (std::size_t left = threads; left > 0; left -= finished.try_acquire_for(50ms) ? 1 : 0) {
    ORRERY_TRY(check_cancelled());
  }
  return {};
}

Result<ImportReport> import_all(const AssetLibrary& library,
                                FunctionRef<Result<>()> check_cancelled) {
  Survey survey = survey_assets(library);
  std::vector<Task> tasks;
  for (const Survey::Asset& asset : survey.assets) {
    if (is_imported(asset.kind)) {
      tasks.push_back({asset.path});
    } else if (asset.id.empty()) {
      std::ignore = library.id_of(asset.path);
    }
  }
  ORRERY_TRY(run_tasks(library, tasks, check_cancelled));
  ImportReport report{.faults = std::move(survey.faults)};
  for (const auto& [path, cooked] : tasks) {
    if (!cooked) {
      ++report.failed;
      report.faults.push_back({fail(cooked.error()).in_file(path).error()});
    } else if (*cooked) {
      report.imported.push_back(path);
      for (const Error& warning : library.status(path).warnings) {
        report.faults.push_back({warning, Severity::warning});
      }
    } else {
      ++report.unchanged;
    }
  }
  sort_faults(report.faults);
  return report;
}

}  // namespace orrery
