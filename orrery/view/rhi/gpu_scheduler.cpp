#include <orrery/view/rhi/gpu_scheduler.hpp>

#include <algorithm>
#include <cstring>

namespace orrery::rhi {
namespace {

constexpr std::uint64_t timestamp_bytes = sizeof(std::uint64_t) * 2 * max_timed_passes;

void read_times(TaskResult& result, std::vector<std::string> labels,
                std::span<const std::uint8_t> bytes, double unit) {
  std::vector<std::int64_t> stamps(2 * labels.size());
  std::memcpy(stamps.data(), bytes.data(), std::span(stamps).size_bytes());
  const auto seconds = [&](std::int64_t from, std::int64_t to) {
    return static_cast<double>(std::max<std::int64_t>(to - from, 0)) * unit;
  };
  // A pass may start while the one before it drains. That time counts for the earlier one alone.
  std::int64_t reached = stamps.front();
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const std::int64_t start = std::max(stamps[2 * index], reached);
    reached = std::max(stamps[2 * index + 1], reached);
    result.passes.push_back({std::move(labels[index]), seconds(start, reached)});
  }
  result.seconds = seconds(stamps.front(), reached);
}

}  // namespace

Result<> GpuScheduler::poll() {
  ORRERY_TRY_ASSIGN(const Fence passed, device_.progress());
  while (!running_.empty() && running_.front().fence <= passed) {
    Running first = std::move(running_.front());
    running_.pop_front();
    ORRERY_TRY(complete(std::move(first)));
  }
  return {};
}

Result<> GpuScheduler::wait(Fence fence) {
  ORRERY_TRY(device_.wait(fence));
  return poll();
}

Result<Buffer> GpuScheduler::lend(Running& running, std::uint64_t size) {
  Loan loan{.size = size};
  if (const auto spare = std::ranges::find(spare_, size, &Loan::size); spare != spare_.end()) {
    loan = std::move(*spare);
    spare_.erase(spare);
  } else {
    ORRERY_TRY_ASSIGN(loan.buffer, device_.create_buffer({"loan", BufferUsage::readback, size}));
  }
  return *running.loans.emplace_back(std::move(loan)).buffer;
}

Result<Fence> GpuScheduler::start(const GpuScope& scope, GpuTask task) {
  Running running{.scope = &scope, .done = std::move(task.done)};
  const bool timed = task.timed && device_.adapter().timestamps;
  for (Pass& pass : task.passes) {
    for (Copy& copy : pass.copies) {
      ORRERY_TRY_ASSIGN(copy.to,
                        lend(running, std::max<std::uint64_t>(device_.size_of(copy.from), 4)));
    }
    if (timed && running.labels.size() < max_timed_passes) {
      running.labels.push_back(pass.label);
    }
  }
  Buffer timestamps;
  if (!running.labels.empty()) {
    ORRERY_TRY_ASSIGN(timestamps, lend(running, timestamp_bytes));
  }
  ORRERY_TRY_ASSIGN(running.fence, device_.submit(task.passes, timestamps));
  return running_.emplace_back(std::move(running)).fence;
}

Result<> GpuScheduler::complete(Running running) {
  TaskResult result;
  for (Loan& loan : running.loans) {
    ORRERY_TRY_ASSIGN(result.copies.emplace_back(), device_.read(*loan.buffer));
    spare_.push_back(std::move(loan));
  }
  if (!running.labels.empty()) {
    read_times(result, std::move(running.labels), result.copies.back(),
               device_.timestamp_seconds());
    result.copies.pop_back();
  }
  if (running.done) {
    running.done(std::move(result));
  }
  return {};
}

GpuScope::~GpuScope() {
  if (!join()) {
    std::erase_if(scheduler_.running_, [&](const auto& task) { return task.scope == this; });
  }
}

Result<Fence> GpuScope::submit(GpuTask task) {
  ORRERY_TRY(make_room());
  return scheduler_.start(*this, std::move(task));
}

Result<> GpuScope::make_room() {
  return wait_down_to(depth_ - 1);
}

Result<> GpuScope::join() {
  return wait_down_to(0);
}

std::size_t GpuScope::unfinished() const {
  return std::ranges::count(scheduler_.running_, this, &GpuScheduler::Running::scope);
}

Result<> GpuScope::wait_down_to(std::size_t count) {
  ORRERY_TRY(scheduler_.poll());
  while (unfinished() > count) {
    ORRERY_TRY(scheduler_.wait(
        std::ranges::find(scheduler_.running_, this, &GpuScheduler::Running::scope)->fence));
  }
  return {};
}

}  // namespace orrery::rhi
