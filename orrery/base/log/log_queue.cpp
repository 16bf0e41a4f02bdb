#include <orrery/base/log/log_queue.hpp>

#include <algorithm>
#include <iterator>

namespace orrery {

std::size_t LogQueue::bytes_from(std::size_t severity) const {
  std::size_t bytes = 0;
  for (const Lane& lane : std::span(lanes_).subspan(severity)) {
    bytes += lane.bytes;
  }
  return bytes;
}

bool LogQueue::push(Severity severity, std::string_view line) {
  const std::size_t rank = std::to_underlying(severity);
  const std::size_t lanes_that_yield = std::min(rank + 1, lost_.size());
  if (const std::size_t staying = bytes_from(lanes_that_yield); staying + line.size() > capacity_) {
    if (severity != Severity::error) {
      ++lost_[rank];
      return true;
    }
    // An error that is larger than the whole queue goes through it alone.
    if (staying > 0) {
      return false;
    }
  }
  for (std::size_t lower = 0; lower < lanes_that_yield; ++lower) {
    Lane& lane = lanes_[lower];
    while (!lane.lines.empty() && bytes_from(0) + line.size() > capacity_) {
      lane.bytes -= lane.lines.front().second.size();
      lane.lines.pop_front();
      ++lost_[lower];
    }
  }
  lanes_[rank].lines.emplace_back(pushed_++, line);
  lanes_[rank].bytes += line.size();
  return true;
}

LogQueue::Batch LogQueue::take() {
  std::vector<std::pair<std::uint64_t, std::string>> all;
  for (Lane& lane : lanes_) {
    std::ranges::move(lane.lines, std::back_inserter(all));
    lane = {};
  }
  std::ranges::sort(all);
  Batch batch{.lost = std::exchange(lost_, {})};
  for (auto& [place, line] : all) {
    batch.lines.push_back(std::move(line));
  }
  return batch;
}

bool LogQueue::empty() const {
  return bytes_from(0) == 0 && lost_ == decltype(lost_){};
}

}  // namespace orrery
