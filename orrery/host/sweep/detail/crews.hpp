#pragma once

#include <orrery/base/ipc/child.hpp>
#include <orrery/host/sweep/detail/plan.hpp>

// Who runs the rows: child processes here, or a Ray cluster.

namespace orrery::sweeping {

struct Job {
  const Project& project;
  const Plan& plan;
  std::string program;  ///< `orrery`, or the C++ game's.
  std::string out;
  std::vector<std::string> files;  ///< All that a run may read, from the project's root.
};

/// One child, which is started again after it has died.
class Hand {
 public:
  explicit Hand(const Job& job) : job_(job) {}

  /// `request` has "row", and perhaps "check" or "evidence".
  Result<Value> ask(Value request, const std::stop_token& stop);

 private:
  const Job& job_;
  std::optional<ipc::Child> child_;
};

/// Is called on the caller's thread, about twenty times a second, with the rows that have come.
/// False ends the work.
using Collector = FunctionRef<Result<bool>(std::span<const Row>)>;

Result<> run_locally(const Job& job, std::span<const std::size_t> rows, unsigned workers,
                     Collector collect);
Result<> run_on_ray(const Job& job, std::span<const std::size_t> rows, const std::string& address,
                    Collector collect);

/// The rows among the whole lines of `text`, which loses those lines.
std::vector<Row> take_rows(std::string& text);

}  // namespace orrery::sweeping
