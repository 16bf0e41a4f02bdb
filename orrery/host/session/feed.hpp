#pragma once

#include <orrery/base/log/log.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace orrery {

/// The latest of what a session has had to say, for any number of readers on any thread. Writing
/// never waits for a reader: one that falls behind is told that it missed something.
class Feed {
 public:
  /// Each has room of its own, so a flood of events pushes out no error.
  enum class Channel : std::uint8_t { log, game };

  struct Entry {
    std::uint64_t number = 0;  ///< Rises from 1, across both channels.
    Channel channel = Channel::log;
    Value data;
  };

  struct Batch {
    std::vector<Entry> entries;
    bool missed = false;  ///< Whether later ones than were asked for are already gone.
  };

  static constexpr std::size_t capacity = 4096;

  void add(Channel channel, const Value& data);

  /// The entries of `channels` past number `after`, in order. It waits up to `patience` for one.
  Batch read(std::span<const Channel> channels, std::uint64_t after,
             std::chrono::milliseconds patience = {});
  [[nodiscard]] std::uint64_t last_number();

  /// Game events cost time to gather, so that is done only while this is above zero.
  std::atomic<int> game_listeners = 0;

 private:
  struct Ring {
    std::deque<Entry> entries;
    std::uint64_t last_dropped = 0;
  };

  std::mutex mutex_;
  std::condition_variable added_;
  std::array<Ring, 2> rings_;
  std::uint64_t last_number_ = 0;
};

/// A log whose records go both to `feed` and to `log`.
Log log_to(std::shared_ptr<Feed> feed, Log log);

}  // namespace orrery
