#include <orrery/host/session/feed.hpp>
#include <orrery/world/commands/paging.hpp>

#include <algorithm>

namespace orrery {

void Feed::add(Channel channel, const Value& data) {
  constexpr std::size_t longest_entry = 4000;
  std::vector<Value> cuts;
  Value kept = shorten(data, longest_entry, cuts);
  if (!cuts.empty()) {
    kept.set("truncated", true);
  }
  const std::scoped_lock lock(mutex_);
  Ring& ring = rings_[std::to_underlying(channel)];
  if (ring.entries.size() == capacity) {
    ring.last_dropped = ring.entries.front().number;
    ring.entries.pop_front();
  }
  ring.entries.push_back({++last_number_, channel, std::move(kept)});
  added_.notify_all();
}

Feed::Batch Feed::read(std::span<const Channel> channels, std::uint64_t after,
                       std::chrono::milliseconds patience) {
  Batch batch;
  std::unique_lock lock(mutex_);
  added_.wait_for(lock, patience, [&] {
    for (const Channel channel : channels) {
      const Ring& ring = rings_[std::to_underlying(channel)];
      batch.missed |= ring.last_dropped > after;
      batch.entries.insert(batch.entries.end(),
                           std::ranges::upper_bound(ring.entries, after, {}, &Entry::number),
                           ring.entries.end());
    }
    return !batch.entries.empty();
  });
  std::ranges::sort(batch.entries, {}, &Entry::number);
  return batch;
}

std::uint64_t Feed::last_number() {
  const std::scoped_lock lock(mutex_);
  return last_number_;
}

Log log_to(std::shared_ptr<Feed> feed, Log log) {
  return Log(
      [feed = std::move(feed), log = std::move(log)](const LogRecord& record) {
        log.write(record.severity, record.subsystem, record.message, record.fields);
        feed->add(Feed::Channel::log, log_record_value(record));
      },
      Severity::debug);
}

}  // namespace orrery
