#include <orrery/host/play/detail/render_thread.hpp>

namespace orrery::detail {

Result<bool> RenderThread::draw(Extract extract, rhi::Size size, RenderOptions options) {
  Result<bool> before = wait();
  if (before) {
    const std::scoped_lock lock(mutex_);
    work_ = {std::move(extract), size, std::move(options)};
    changed_.notify_all();
  }
  return before;
}

Result<bool> RenderThread::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !work_; });
  return std::exchange(outcome_, true);
}

void RenderThread::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return work_.has_value(); })) {
    lock.unlock();
    Result<bool> drawn = screen_.draw(work_->extract, work_->size, work_->options);
    lock.lock();
    outcome_ = std::move(drawn);
    work_.reset();
    changed_.notify_all();
  }
}

}  // namespace orrery::detail
