#pragma once

#include <orrery/base/core/result.hpp>

#include <memory>
#include <vector>

namespace orrery::detail {

/// The commands of a timeline, by tick. Only the newest stay in memory; the rest are in segments of
/// a file that has no name, and so goes when the process does. A copy shares the segments.
class CommandLog {
 public:
  explicit CommandLog(std::string spill_folder);

  /// `tick` is no less than the last one's.
  void append(std::uint64_t tick, std::string command);
  /// Forgets those of `tick` and later.
  void drop_from(std::uint64_t tick);
  [[nodiscard]] Result<std::vector<std::string>> at(std::uint64_t tick) const;

  [[nodiscard]] std::uint64_t bytes_in_memory() const { return recent_bytes_; }
  [[nodiscard]] std::uint64_t bytes_on_disk() const;

 private:
  class Spill;

  struct Entry {
    std::uint64_t tick;
    std::string command;
  };

  struct Segment {
    std::uint64_t first_tick;
    std::uint64_t last_tick;  ///< Later entries in the file have been dropped.
    std::uint64_t offset;
    std::uint64_t size;
  };

  void spill();
  [[nodiscard]] Result<> load(const Segment& segment) const;

  std::shared_ptr<Spill> spill_;
  std::vector<Segment> segments_;
  std::vector<Entry> recent_;
  std::uint64_t recent_bytes_ = 0;
  std::uint64_t spill_at_;

  // The segment that was read last, since a replay asks for one tick after another.
  mutable std::shared_ptr<const std::vector<Entry>> loaded_;
  mutable std::uint64_t loaded_offset_ = 0;
};

}  // namespace orrery::detail
