#pragma once

#include <orrery/base/platform/file.hpp>
#include <orrery/host/session/session.hpp>

#include <stop_token>

namespace orrery::detail {

/// A folder in the project's temp/ for one run of its game. It goes with this object, and those of
/// runs whose editor was killed go when the next is made.
class PlayFolder {
 public:
  explicit PlayFolder(const Project& project);
  PlayFolder(const PlayFolder&) = delete;
  PlayFolder& operator=(const PlayFolder&) = delete;
  ~PlayFolder();

  [[nodiscard]] std::string journal() const { return path_ + "/journal"; }
  [[nodiscard]] std::string stage() const { return path_ + "/game"; }
  /// Writes a file that outlasts the run. Returns its path, or nothing if it cannot.
  [[nodiscard]] std::string keep(std::string_view name, std::string_view bytes) const;

 private:
  std::string temp_;
  std::string path_;
  Result<File> lock_;
};

/// Copies into `stage` all that the game can read: its sources, `scene` with its edits, its
/// packages from wherever they are, and the cache. Nothing there leads back to the project.
Result<> stage_project(const Project& project, const Document& scene, const std::string& stage,
                       const std::stop_token& cancel);

}  // namespace orrery::detail
