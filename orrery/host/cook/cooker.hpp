#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/world/assets/assets.hpp>

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace orrery {

struct CookerOptions {
  /// Where orrery-asset-worker is; if empty, beside the running program.
  std::string worker_folder;
  std::chrono::milliseconds time_limit = std::chrono::minutes(2);  ///< For one file.
  std::uint64_t memory_limit = std::uint64_t{8} << 30;
  /// Ends the request in progress, and fails every later one that needs the worker.
  std::stop_token cancel;
};

/// Has source files imported by orrery-asset-worker. The worker starts on first need and stays for
/// later requests. One that crashes or hangs fails that request alone, and is replaced.
///
/// Calls may come from any thread. Copies share one worker, which ends with the last of them.
class Cooker {
 public:
  explicit Cooker(CookerOptions options = {});

  /// What an Assets needs; it holds a copy of this Cooker. Neither a model nor a file that it names
  /// may be outside `root`: that is the project, or Folder("/") for a model that belongs to none.
  /// `cache_folder` need not exist or be writable, and is empty for no cache.
  [[nodiscard]] Assets::Cook cook_for(Folder root, std::string cache_folder) const;

  /// For a model: `nodes`, `meshes`, `materials`, `animations`, `skins`, `triangles` and
  /// `unsupported_extensions`. For an image: `width` and `height`. A damaged file is an error.
  [[nodiscard]] Result<Value> inspect(const Folder& root, std::string_view path) const;
  /// Likewise for a file anywhere, which may name files anywhere.
  [[nodiscard]] Result<Value> inspect(const std::string& path) const;

  /// The worker's process id, while there is one.
  [[nodiscard]] std::optional<int> worker_id() const;

 private:
  class Worker;
  std::shared_ptr<Worker> worker_;
};

}  // namespace orrery
