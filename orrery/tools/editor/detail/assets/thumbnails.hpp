#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/tools/workbench/worker.hpp>

#include <QPixmap>
#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace orrery::editor::detail {

/// Small pictures of assets, made on a thread of their own. They come from cooked data, so this
/// process parses no model or image.
class Thumbnails {
 public:
  Thumbnails(Workbench& bench, int side) : bench_(bench), side_(side) {}

  /// What the last call wanted, and is not yet made, is dropped.
  void want(std::vector<std::string> paths);
  /// Calls `made` for each picture that is new, or was kept from before. Some assets have none.
  void advance(FunctionRef<void(const std::string& path, const QPixmap&)> made);
  [[nodiscard]] bool idle() const { return wanted_.empty() && worker_.idle() && fresh_.empty(); }

 private:
  struct Kept {
    std::pair<qint64, qint64> stamp;  ///< Of its file and its .meta.
    QPixmap picture;
  };

  Workbench& bench_;
  int side_;
  std::deque<std::string> wanted_;
  std::vector<std::string> fresh_;
  std::map<std::string, Kept> kept_;
  Worker worker_;
};

}  // namespace orrery::editor::detail
