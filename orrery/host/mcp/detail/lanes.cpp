#include <orrery/host/mcp/detail/lanes.hpp>

#include <algorithm>

namespace orrery::detail {

Lanes::~Lanes() {
  const auto cancel_all = [this] {
    const std::scoped_lock lock(mutex_);
    for (Lane& lane : lanes_) {
      for (Task& task : lane.tasks) {
        task.cancel.request_stop();
      }
    }
  };
  cancel_all();
  lanes_.clear();
}

void Lanes::add(const std::string& name, const Value& id, Work work) {
  constexpr std::size_t most_lanes = 64;
  const std::scoped_lock lock(mutex_);
  // An empty lane's thread has let go of the mutex for the last time, so it can be joined here.
  lanes_.remove_if([](const Lane& lane) { return lane.tasks.empty(); });
  auto lane = std::ranges::find(lanes_, name, &Lane::name);
  if (lane == lanes_.end() && lanes_.size() < most_lanes) {
    Lane& added = lanes_.emplace_back(name);
    added.thread = std::jthread([this, &added] { run(added); });
  }
  (lane != lanes_.end() ? *lane : lanes_.back()).tasks.push_back({id, std::move(work)});
}

void Lanes::cancel(const Value& id) {
  const std::scoped_lock lock(mutex_);
  for (Lane& lane : lanes_) {
    if (const auto task = std::ranges::find(lane.tasks, id, &Task::id); task != lane.tasks.end()) {
      task->cancel.request_stop();
    }
  }
}

bool Lanes::idle() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(lanes_, [](const Lane& lane) { return lane.tasks.empty(); });
}

void Lanes::run(Lane& lane) {
  std::unique_lock lock(mutex_);
  for (; !lane.tasks.empty(); lane.tasks.pop_front()) {
    const Task& task = lane.tasks.front();
    lock.unlock();
    if (!task.cancel.stop_requested()) {
      task.work(task.cancel.get_token());
    }
    lock.lock();
  }
}

}  // namespace orrery::detail
