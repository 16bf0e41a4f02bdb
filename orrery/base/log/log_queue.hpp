#pragma once

#include <orrery/base/log/log.hpp>

#include <array>
#include <deque>
#include <vector>

namespace orrery {

/// Lines that wait to be written, up to a number of bytes. When it is full, the lowest severities
/// make room, oldest first. It never drops an error. It is for one thread at a time.
class LogQueue {
 public:
  struct Batch {
    std::vector<std::string> lines;       ///< In the order that they came.
    std::array<std::uint64_t, 3> lost{};  ///< By Severity, since the last batch.
  };

  explicit LogQueue(std::size_t capacity) : capacity_(capacity) {}

  /// False if it is an error, and other errors have all the room: take() first, and push it again.
  [[nodiscard]] bool push(Severity severity, std::string_view line);
  Batch take();
  [[nodiscard]] bool empty() const;

 private:
  struct Lane {
    std::deque<std::pair<std::uint64_t, std::string>> lines;  ///< Each with its place in the order.
    std::size_t bytes = 0;
  };

  /// Of this severity and those above it.
  [[nodiscard]] std::size_t bytes_from(std::size_t severity) const;

  std::size_t capacity_;
  std::uint64_t pushed_ = 0;
  std::array<Lane, 4> lanes_;
  std::array<std::uint64_t, 3> lost_{};
};

}  // namespace orrery
