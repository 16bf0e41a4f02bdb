#pragma once

#include <orrery/base/log/log.hpp>

#include <set>
#include <string>

namespace orrery::detail {

/// A scene's fault is met on every frame. This tells of it once.
class Warnings {
 public:
  explicit Warnings(Log log) : log_(std::move(log)) {}

  /// Faults with the same code and subject count as one.
  void once(const Error& error, std::string_view subject = {}) {
    if (told_.insert(format_text("{} {}", error.code, subject)).second) {
      log_.write(Severity::warning, "render", error);
    }
  }

 private:
  Log log_;
  std::set<std::string> told_;
};

}  // namespace orrery::detail
