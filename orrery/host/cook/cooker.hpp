#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/host/cook/request.hpp>

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

namespace orrery {

struct CookerOptions {
  /// Where orrery-asset-worker is; if empty, beside the running program.
  std::string worker_folder;
  std::chrono::milliseconds time_limit = std::chrono::minutes(2);  ///< For one file.
  std::uint64_t memory_limit = std::uint64_t{8} << 30;             ///< For one worker.
  std::size_t workers = 0;  ///< The most at once. If 0, one for each core, from 2 to 8.
  /// Hears of workers that are replaced, and of how far an import is once it has taken this long.
  Log log;
  std::chrono::milliseconds progress_interval = std::chrono::seconds(1);
};

/// A pool of orrery-asset-worker processes. Each starts on first need and stays for later requests.
/// One that crashes or hangs fails that request alone, and is replaced.
///
/// Calls may come from any thread, and wait for a free worker. Copies share one pool, which ends
/// with the last of them.
class Cooker {
 public:
  explicit Cooker(CookerOptions options = {});

  /// Always imports; an AssetLibrary knows when there is no need.
  [[nodiscard]] Result<CookReply> cook(const ImportRequest& request,
                                       const std::stop_token& cancel = {}) const;

  /// For a model: `nodes`, `meshes`, `materials`, `animations`, `skins`, `triangles` and
  /// `unsupported_extensions`. For an image: `width` and `height`. For a sound: `rate`, `channels`,
  /// `frames` and `seconds`. A damaged file is an error. No file outside `root` is read.
  [[nodiscard]] Result<Value> inspect(const Folder& root, std::string_view path,
                                      const std::stop_token& cancel = {}) const;
  /// Likewise for a file anywhere, which may name files anywhere.
  [[nodiscard]] Result<Value> inspect(const std::string& path) const;

  [[nodiscard]] const CookerOptions& options() const;
  /// The process ids of the workers that are alive.
  [[nodiscard]] std::vector<int> worker_ids() const;

 private:
  class Pool;
  std::shared_ptr<Pool> pool_;
};

}  // namespace orrery
