#include <orrery/base/json/resource.hpp>
#include <orrery/tools/workbench/breakpoints.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace orrery::editor {
namespace {

constexpr std::string_view breakpoints_path = ".orrery/local/breakpoints.json";
constexpr std::string_view breakpoints_kind = "breakpoints";

using LinePlace = std::pair<std::string_view, int>;

LinePlace place_of_point(const Breakpoints::Point& point) {
  return {point.file, point.line};
}

std::string_view code_at(std::span<const std::string> lines, std::int64_t line) {
  return line >= 1 && line <= std::ssize(lines) ? lines[line - 1] : std::string_view();
}

/// The nearest line with its code, or else its own.
int line_with_code(std::span<const std::string> lines, const Breakpoints::Point& point) {
  const std::int64_t start = std::min<std::int64_t>(point.line, std::ssize(lines));
  for (std::int64_t away = 0; away < std::ssize(lines) && !point.code.empty(); ++away) {
    for (const std::int64_t line : {start + away, start - away}) {
      if (code_at(lines, line) == point.code) {
        return static_cast<int>(line);
      }
    }
  }
  return point.line;
}

}  // namespace

Breakpoints::Breakpoints(const Project& project, Log log)
    : folder_(project.folder), log_(std::move(log)), keeps_(!project.read_only()) {
  const Result<Resource> kept =
      folder_.read(breakpoints_path).and_then([](const std::string& text) {
        return parse_resource(text, breakpoints_kind, 1);
      });
  if (!kept) {
    if (kept.error().code != "missing_file") {
      log_.write(Severity::warning, "editor",
                 fail(kept.error())
                     .hint("Mend it and open the project again, or set the breakpoints afresh.")
                     .in_file(breakpoints_path)
                     .error());
    }
    return;
  }
  for (const Value& point : kept->body["breakpoints"].items()) {
    if (const std::int64_t line = point["line"].to_integer().value_or(0);
        line >= 1 && std::in_range<int>(line) && point["file"].is_string()) {
      points_.push_back({std::string(point["file"].as_string()), static_cast<int>(line),
                         std::string(point["code"].as_string())});
    }
  }
  sort();
  follow_files();
}

bool Breakpoints::toggle(const std::string& file, int line) {
  const bool adds = std::erase_if(points_, [&](const Point& point) {
                      return point.file == file && point.line == line;
                    }) == 0;
  if (adds) {
    points_.push_back({file, line, std::string(code_at(lines_of(file), line))});
    sort();
  }
  keep();
  return adds;
}

void Breakpoints::clear() {
  points_.clear();
  keep();
}

void Breakpoints::set_refusal(std::string_view file, int line, std::string refusal) {
  if (const auto point = std::ranges::find(points_, LinePlace(file, line), place_of_point);
      point != points_.end()) {
    point->refusal = std::move(refusal);
  }
}

bool Breakpoints::follow_files() {
  bool changed = false;
  std::string file;
  std::vector<std::string> lines;
  for (Point& point : points_) {
    if (std::exchange(file, point.file) != point.file) {
      lines = lines_of(file);
    }
    const int line = line_with_code(lines, point);
    // With no code there, the file may be half written, and the line may yet come back.
    if (const std::string_view code = code_at(lines, line);
        !code.empty() && (line != point.line || code != point.code)) {
      point = {file, line, std::string(code)};
      changed = true;
    }
  }
  if (changed) {
    sort();
    keep();
  }
  return changed;
}

std::vector<std::string> Breakpoints::lines_of(std::string_view file) const {
  std::vector<std::string> lines;
  const std::string text = folder_.read(file).value_or("");
  for (const auto part : std::views::split(text, '\n')) {
    std::string& line = lines.emplace_back(std::string_view(part));
    line.erase(line.find_last_not_of(" \t\r") + 1);
    line.erase(0, line.find_first_not_of(" \t"));
  }
  return lines;
}

void Breakpoints::sort() {
  std::ranges::stable_sort(points_, {}, place_of_point);
  points_.erase(std::ranges::unique(points_, {}, place_of_point).begin(), points_.end());
}

void Breakpoints::keep() const {
  if (!keeps_) {
    return;
  }
  Value list = Value::array();
  for (const Point& point : points_) {
    list.push(Value::object({{"file", point.file}, {"line", point.line}, {"code", point.code}}));
  }
  const Resource file{.body = Value::object({{"breakpoints", list}})};
  if (const Result<> kept =
          folder_.write(breakpoints_path, write_resource(file, breakpoints_kind, 1));
      !kept) {
    log_.write(Severity::warning, "editor", kept.error());
  }
}

}  // namespace orrery::editor
