#pragma once

#include <orrery/host/session/session.hpp>
#include <orrery/tools/workbench/worker.hpp>

#include <map>

namespace orrery::editor {

/// Keeps a copy of each unsaved scene, for when the editor does not end in good order. What an
/// earlier editor left is first set aside, so that nothing replaces it before its owner has chosen.
class Recovery {
 public:
  /// A project that is read-only is another editor's, and so are its copies.
  Recovery(const Project& project, Log log);

  /// The scenes that have such a copy.
  [[nodiscard]] const std::vector<std::string>& offered() const { return offered_; }
  /// Where that is, for scene.load.
  static std::string offered_copy(std::string_view scene);
  /// The copy becomes a backup of the scene, so even a wrong choice loses nothing.
  void withdraw(const std::string& scene);

  /// Starts to copy what has been unsaved for `delay` seconds, and drops what no longer is.
  void follow(std::span<const OpenScene> scenes, double delay);
  [[nodiscard]] bool up_to_date() const { return writer_.idle() && !behind_since_; }
  /// For when the unsaved work was given up.
  void clear();

 private:
  void drop(const std::string& scene);

  Folder folder_;
  Log log_;
  bool enabled_;
  std::vector<std::string> offered_;
  std::map<std::string, std::uint64_t> revisions_;  ///< Of the copies, by scene.
  std::optional<double> behind_since_;
  Worker writer_;
};

}  // namespace orrery::editor
