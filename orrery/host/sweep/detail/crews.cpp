#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/host/sweep/detail/crews.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <ranges>
#include <thread>

namespace orrery::sweeping {
namespace {

constexpr std::chrono::milliseconds between_collections{50};

/// What killed a run is that row's result, unless it is the end of the whole sweep.
Result<Row> row_from(const Job& job, std::size_t number, const Result<Value>& reply) {
  if (reply) {
    return from_value<Row>((*reply)["row"]);
  }
  if (reply.error().code == "cancelled" || reply.error().code == "worker_failed") {
    return fail(reply.error());
  }
  return Row{.row = number,
             .seed = job.plan.seed(number).value_or(0),
             .status = Status::error,
             .error = reply.error().code == "timed_out"
                          ? format_text("it ran for more than {} s", job.plan.file().timeout)
                          : reply.error().located_message()};
}

Result<std::string> find_python() {
  std::string chosen = environment_variable("ORRERY_PYTHON");
  if (!chosen.empty()) {
    return chosen;
  }
  for (const std::string path = environment_variable("PATH");
       const auto folder : std::views::split(path, ':')) {
    if (std::string program = format_text("{}/python3", std::string_view(folder));
        is_file(program)) {
      return program;
    }
  }
  return fail("missing_toolchain", "--ray needs Python, and there is no python3 on the PATH")
      .hint("Set ORRERY_PYTHON to one that has the packages orrery and ray.");
}

Failure ray_failure(const std::string& folder, const ProcessEnd& end) {
  constexpr std::size_t most_shown = 1500;
  const std::string log = read_file(folder + "/ray.log").value_or("");
  const std::string told = read_file(folder + "/ray-error.txt").value_or("");
  return fail("ray_failed", "{}",
              !told.empty()
                  ? told
                  : format_text("Python {}:\n{}", end.describe(),
                                log.substr(log.size() - std::min(log.size(), most_shown))))
      .hint(format_text("Here and on each node, Python needs the packages orrery and ray. The "
                        "finished rows are kept, and {}/ray.log has more.",
                        folder));
}

}  // namespace

Result<Value> Hand::ask(Value request, const std::stop_token& stop) {
  if (!child_ || !child_->running()) {
    Result<ipc::Child> started =
        ipc::Child::start({.program = job_.program,
                           .arguments = {std::string(sweep_worker_flag)},
                           .environment = inherited_environment()},
                          ipc::Role::sweep_worker, Deadline::after(std::chrono::minutes(1), stop));
    if (!started) {
      Error error = started.error();
      error.code = error.code == "cancelled" ? error.code : "worker_failed";
      return fail(error);
    }
    child_.emplace(*std::move(started));
    request.set("project", job_.project.folder.path());
    request.set("plan", job_.plan.text());
  }
  const std::chrono::milliseconds patience(
      static_cast<std::int64_t>(1000 * job_.plan.file().timeout));
  // The check may have to build scripts and import models.
  const Deadline deadline =
      request["check"].as_boolean() ? Deadline{.cancel = stop} : Deadline::after(patience, stop);
  return child_->call(write_json(request), deadline).and_then(parse_json);
}

Result<> run_locally(const Job& job, std::span<const std::size_t> rows, unsigned workers,
                     Collector collect) {
  std::mutex mutex;
  std::condition_variable ended;
  std::vector<Row> arrived;
  Result<> outcome;
  std::size_t working = std::min<std::size_t>(workers, rows.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](const std::stop_token& stop) {
    Hand hand(job);
    for (std::size_t at = next++; at < rows.size() && !stop.stop_requested(); at = next++) {
      Result<Row> row = row_from(job, rows[at], hand.ask(Value::object({{"row", rows[at]}}), stop));
      const std::scoped_lock lock(mutex);
      if (!row) {
        outcome = fail(row.error());
        break;
      }
      arrived.push_back(*std::move(row));
    }
    const std::scoped_lock lock(mutex);
    --working;
    ended.notify_one();
  };
  std::vector<std::jthread> threads;
  for (std::size_t left = working; left > 0; --left) {
    threads.emplace_back(work);
  }
  for (bool more = true; more;) {
    std::unique_lock lock(mutex);
    more = !ended.wait_for(lock, between_collections, [&] { return working == 0; });
    const std::vector<Row> taken = std::exchange(arrived, {});
    const Result<> so_far = outcome;
    lock.unlock();
    ORRERY_TRY_ASSIGN(const bool wanted, collect(taken));
    ORRERY_TRY(so_far);
    more &= wanted;
  }
  return {};
}

Result<> run_on_ray(const Job& job, std::span<const std::size_t> rows, const std::string& address,
                    Collector collect) {
  ORRERY_TRY_ASSIGN(const std::string python, find_python());
  const std::string arrivals = job.out + "/ray-rows.jsonl";
  const Value order =
      Value::object({{"address", address},
                     {"project", job.project.folder.path()},
                     {"files", Value::array(std::vector<Value>(std::from_range, job.files))},
                     {"trusted", is_trusted(job.project)},
                     {"plan", job.plan.text()},
                     {"rows", Value::array(std::vector<Value>(std::from_range, rows))},
                     {"arrivals", arrivals},
                     {"error", job.out + "/ray-error.txt"}});
  ORRERY_TRY(write_file(job.out + "/ray-order.json", write_json(order)));
  ORRERY_TRY(write_file(arrivals, ""));
  std::ignore = std::remove((job.out + "/ray-error.txt").c_str());
  ORRERY_TRY_ASSIGN(const File file, File::open(arrivals, File::Mode::read));
  ORRERY_TRY_ASSIGN(
      const Process process,
      Process::start({.program = python,
                      .arguments = {"-m", "orrery._ray_sweep", job.out + "/ray-order.json"},
                      .environment = inherited_environment(),
                      .folder = job.out,
                      .output = job.out + "/ray.log"}));
  std::string text;
  std::uint64_t offset = 0;
  for (std::optional<ProcessEnd> end; !end;) {
    end = process.wait(Deadline::after(between_collections));
    ORRERY_TRY_ASSIGN(const std::uint64_t size, file.size());
    ORRERY_TRY_ASSIGN(const std::string more, file.read(offset, size - offset));
    offset += more.size();
    text += more;
    ORRERY_TRY_ASSIGN(const bool wanted, collect(take_rows(text)));
    if (!wanted) {
      break;
    }
    if (end && (end->status != 0 || end->signal != 0)) {
      return ray_failure(job.out, *end);
    }
  }
  std::ignore = std::remove(arrivals.c_str());
  std::ignore = std::remove((job.out + "/ray-order.json").c_str());
  return {};
}

std::vector<Row> take_rows(std::string& text) {
  const std::size_t whole = text.rfind('\n') + 1;
  std::vector<Row> rows;
  for (const auto line : std::views::split(std::string_view(text).substr(0, whole), '\n')) {
    if (Result<Row> row = parse_json(std::string_view(line)).and_then([](const Value& value) {
          return from_value<Row>(value);
        })) {
      rows.push_back(*std::move(row));
    }
  }
  text.erase(0, whole);
  return rows;
}

}  // namespace orrery::sweeping
