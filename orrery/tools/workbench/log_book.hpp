#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/ipc/frame.hpp>
#include <orrery/base/log/log.hpp>

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace orrery::editor {

/// What the console holds. A message that comes again is counted where it first stood.
class LogBook {
 public:
  static constexpr std::size_t most_entries = 2000;

  struct Frame {
    std::string file;
    int line = 0;

    bool operator==(const Frame&) const = default;
  };

  struct Entry {
    std::uint64_t number = 0;
    Severity severity = Severity::info;
    std::string subsystem;
    std::string language;  ///< Of the script that spoke, if one did.
    std::string process;
    std::string message;
    std::string hint;
    std::vector<Frame> frames;  ///< The places that it names, the innermost first.
    double time = 0;            ///< Of the last time that it came.
    std::string details;        ///< Likewise: its other fields, as "path: a.glb, fraction: 0.5".
    std::uint64_t count = 0;
  };

  /// `record` is one of Changes::log. The oldest entry may make way for it.
  const Entry& add(const Value& record, double time);
  [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }

 private:
  std::deque<Entry> entries_;
  std::uint64_t made_ = 0;
};

/// An empty string lets everything pass.
struct LogFilter {
  Severity least = Severity::debug;
  std::string subsystem;
  std::string language;
  std::string process;  ///< The start of its name, so that "player" is any of them.
  double since = 0;
  std::string text;  ///< In the message or the hint, in any case.

  [[nodiscard]] bool passes(const LogBook::Entry& entry) const;
};

}  // namespace orrery::editor
