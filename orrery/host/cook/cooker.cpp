#include <orrery/base/files/files.hpp>
#include <orrery/base/ipc/child.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/cook/cooker.hpp>
#include <orrery/host/cook/detail/cache.hpp>
#include <orrery/host/cook/request.hpp>
#include <orrery/world/assets/cooked.hpp>

#include <mutex>

namespace orrery {

class Cooker::Worker {
 public:
  explicit Worker(CookerOptions options) : options_(std::move(options)) {}

  Result<std::string> ask(ImportRequest::Action action, const Folder& root, std::string_view path) {
    ORRERY_TRY(root.locate(path));
    const std::scoped_lock lock(mutex_);
    const Deadline deadline = Deadline::after(options_.time_limit, options_.cancel);
    if (const Result<> started = start_if_needed(deadline); !started) {
      return fail(started.error()).in_file(path);
    }
    Result<std::string> reply =
        child_->call(encode_request({action, root.encode(), std::string(path)}), deadline);
    if (!reply) {
      return explain(reply.error()).in_file(path);
    }
    return reply;
  }

  std::optional<int> id() {
    const std::scoped_lock lock(mutex_);
    return child_ && child_->running() ? std::optional(child_->process_id()) : std::nullopt;
  }

 private:
  Result<> start_if_needed(const Deadline& deadline) {
    if (child_ && child_->running()) {
      return {};
    }
    const std::string folder =
        options_.worker_folder.empty() ? executable_folder() : options_.worker_folder;
    const ProcessOptions process{.program = folder + "/orrery-asset-worker",
                                 .memory_limit = options_.memory_limit};
    ORRERY_TRY_ASSIGN(child_, ipc::Child::start(process, ipc::Role::asset_worker, deadline));
    return {};
  }

  /// The IPC layer cannot know that the file is the likely cause.
  [[nodiscard]] Failure explain(Error error) const {
    if (error.code == "child_crashed") {
      error.hint = format_text(
          "The file may need more than the importer's {} MiB of memory. If not, please report it.",
          options_.memory_limit >> 20);
    } else if (error.code == "timed_out") {
      error.hint = format_text("An import may take {} ms. Split the file, or make it smaller.",
                               options_.time_limit.count());
    }
    return fail(std::move(error));
  }

  CookerOptions options_;
  std::mutex mutex_;
  std::optional<ipc::Child> child_;
};

Cooker::Cooker(CookerOptions options) : worker_(std::make_shared<Worker>(std::move(options))) {}

Assets::Cook Cooker::cook_for(Folder root, std::string cache_folder) const {
  return [worker = worker_, root = std::move(root), cache = detail::Cache(std::move(cache_folder))](
             std::string_view path) -> Result<CookedModel> {
    if (std::optional<CookedModel> cached = cache.find(root, path)) {
      return *std::move(cached);
    }
    ORRERY_TRY_ASSIGN(const std::string bytes,
                      worker->ask(ImportRequest::Action::cook_model, root, path));
    Result<CookedModel> cooked = decode_cooked_model(bytes);
    if (!cooked || cooked->sources.empty()) {
      return ipc::protocol_error("a cooked model that cannot be read").in_file(path);
    }
    cache.store(cooked->sources.front(), bytes);
    return cooked;
  };
}

Result<Value> Cooker::inspect(const Folder& root, std::string_view path) const {
  ORRERY_TRY_ASSIGN(const std::string json,
                    worker_->ask(ImportRequest::Action::inspect, root, path));
  return parse_json(json);
}

Result<Value> Cooker::inspect(const std::string& path) const {
  const std::string absolute = absolute_path(path);
  Result<Value> summary = inspect(Folder("/"), absolute);
  if (!summary && (summary.error().file.empty() || summary.error().file == absolute)) {
    summary.error().file = path;
  }
  return summary;
}

std::optional<int> Cooker::worker_id() const {
  return worker_->id();
}

}  // namespace orrery
