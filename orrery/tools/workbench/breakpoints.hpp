#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/host/project/project.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::editor {

/// The user's breakpoints in one project, which are kept in its .orrery/local/.
class Breakpoints {
 public:
  struct Point {
    std::string file;
    int line = 0;
    std::string code;     ///< What the line says, by which it is found after the file has changed.
    std::string refusal;  ///< Why the last game would not have it.
  };

  Breakpoints(const Project& project, Log log);

  /// By file, and then by line.
  [[nodiscard]] std::span<const Point> points() const { return points_; }
  /// Returns whether there is one there now.
  bool toggle(const std::string& file, int line);
  void clear();
  /// Empty once a game has accepted it.
  void set_refusal(std::string_view file, int line, std::string refusal);
  /// Moves each to where its code now is. Returns whether any has moved, or has other code.
  bool follow_files();

 private:
  /// Without their indentation. Empty if the file cannot be read.
  [[nodiscard]] std::vector<std::string> lines_of(std::string_view file) const;
  void sort();
  void keep() const;

  Folder folder_;
  Log log_;
  bool keeps_;
  std::vector<Point> points_;
};

}  // namespace orrery::editor
