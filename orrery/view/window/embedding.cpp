#include <orrery/view/window/embedding.hpp>

#include <utility>

namespace orrery {

void Embedding::resize(rhi::Size size) {
  const std::scoped_lock lock(mutex_);
  events_.resized |= std::exchange(size_, size) != size;
}

void Embedding::add(const WindowEvents& events) {
  const std::scoped_lock lock(mutex_);
  events_.close_requested |= events.close_requested;
  events_.focus_lost |= events.focus_lost;
  events_.devices.append_range(events.devices);
  mouse_captured = mouse_captured && !events.focus_lost;
}

rhi::Size Embedding::size() {
  const std::scoped_lock lock(mutex_);
  return size_;
}

WindowEvents Embedding::take_events() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(events_, {});
}

}  // namespace orrery
