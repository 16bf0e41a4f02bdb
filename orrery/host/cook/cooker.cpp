#include <orrery/base/files/files.hpp>
#include <orrery/base/ipc/child.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/cook/cooker.hpp>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace orrery {
namespace {

CookerOptions completed(CookerOptions options) {
  if (options.worker_folder.empty()) {
    options.worker_folder = programs_folder();
  }
  if (options.workers == 0) {
    options.workers = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
  }
  return options;
}

}  // namespace

class Cooker::Pool {
 public:
  explicit Pool(CookerOptions given)
      : options(completed(std::move(given))), seats_(options.workers) {}

  Result<std::string> ask(const ImportRequest& request, const std::stop_token& cancel) {
    Seat* seat = take_seat(cancel);
    if (seat == nullptr) {
      return fail(Deadline{.cancel = cancel}.check().error()).in_file(request.path);
    }
    Result<std::string> reply = ask_at(*seat, request, Deadline::after(options.time_limit, cancel));
    give_back(*seat);
    if (!reply) {
      return explain(reply.error()).in_file(request.path);
    }
    return reply;
  }

  std::vector<int> ids() {
    const std::scoped_lock lock(mutex_);
    std::vector<int> ids;
    for (const Seat& seat : seats_) {
      if (seat.worker && seat.worker->running()) {
        ids.push_back(seat.worker->process_id());
      }
    }
    return ids;
  }

  const CookerOptions options;

 private:
  /// Whoever has taken a seat may use its worker, and may replace it under the lock.
  struct Seat {
    std::optional<ipc::Child> worker;
    bool taken = false;
  };

  /// The first that is free, so that requests which come one by one share one worker.
  Seat* take_seat(const std::stop_token& cancel) {
    std::unique_lock lock(mutex_);
    const auto first_free = [&] { return std::ranges::find(seats_, false, &Seat::taken); };
    if (!freed_.wait(lock, cancel, [&] { return first_free() != seats_.end(); })) {
      return nullptr;
    }
    Seat& seat = *first_free();
    seat.taken = true;
    return &seat;
  }

  void give_back(Seat& seat) {
    const std::scoped_lock lock(mutex_);
    seat.taken = false;
    freed_.notify_all();
  }

  Result<ipc::Child*> worker_at(Seat& seat, const Deadline& deadline) {
    if (seat.worker && seat.worker->running()) {
      return &*seat.worker;
    }
    if (seat.worker) {
      options.log.write(Severity::warning, "import", "an asset worker has ended, and is replaced",
                        Value::object({{"process", seat.worker->process_id()}}));
    }
    const ProcessOptions process{.program = options.worker_folder + "/orrery-asset-worker",
                                 .memory_limit = options.memory_limit};
    ORRERY_TRY_ASSIGN(ipc::Child started,
                      ipc::Child::start(process, ipc::Role::asset_worker, deadline));
    const std::scoped_lock lock(mutex_);
    return &seat.worker.emplace(std::move(started));
  }

  Result<std::string> ask_at(Seat& seat, const ImportRequest& request, const Deadline& deadline) {
    ORRERY_TRY(deadline.check());
    ORRERY_TRY_ASSIGN(ipc::Child * worker, worker_at(seat, deadline));
    Deadline::Clock::time_point last_word = Deadline::Clock::now();
    return worker->call(encode_request(request), deadline, [&](float fraction) {
      if (const auto now = Deadline::Clock::now(); now - last_word >= options.progress_interval) {
        last_word = now;
        options.log.write(Severity::info, "import", "importing",
                          Value::object({{"path", request.path}, {"fraction", fraction}}));
      }
    });
  }

  /// The IPC layer cannot know that the file is the likely cause.
  [[nodiscard]] Failure explain(Error error) const {
    if (error.code == "child_crashed") {
      error.hint = format_text(
          "The file may need more than the importer's {} MiB of memory. If not, please report it.",
          options.memory_limit >> 20);
    } else if (error.code == "timed_out") {
      error.hint = format_text("An import may take {} ms. Split the file, or make it smaller.",
                               options.time_limit.count());
    }
    return fail(std::move(error));
  }

  std::mutex mutex_;
  std::condition_variable_any freed_;
  std::vector<Seat> seats_;
};

Cooker::Cooker(CookerOptions options) : pool_(std::make_shared<Pool>(std::move(options))) {}

Result<CookReply> Cooker::cook(const ImportRequest& request, const std::stop_token& cancel) const {
  ORRERY_TRY_ASSIGN(const std::string bytes, pool_->ask(request, cancel));
  Result<CookReply> reply = decode_reply(bytes);
  if (!reply) {
    return fail(reply.error()).in_file(request.path);
  }
  return reply;
}

Result<Value> Cooker::inspect(const Folder& root, std::string_view path,
                              const std::stop_token& cancel) const {
  ORRERY_TRY(root.locate(path));
  return pool_->ask({ImportRequest::Action::inspect, root.encode(), std::string(path)}, cancel)
      .and_then(parse_json);
}

Result<Value> Cooker::inspect(const std::string& path) const {
  const std::string absolute = absolute_path(path);
  Result<Value> summary = inspect(Folder("/"), absolute);
  if (!summary && (summary.error().file.empty() || summary.error().file == absolute)) {
    summary.error().file = path;
  }
  return summary;
}

const CookerOptions& Cooker::options() const {
  return pool_->options;
}

std::vector<int> Cooker::worker_ids() const {
  return pool_->ids();
}

}  // namespace orrery
