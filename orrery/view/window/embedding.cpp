#include <orrery/view/window/embedding.hpp>

#include <utility>

namespace orrery {

void Embedding::resize(rhi::Size size) {
  const std::scoped_lock lock(mutex_);
  events_.resized |= std::exchange(size_, size) != size;
}

void Embedding::add(const WindowEvents& events) {
  const std::scoped_lock lock(mutex_);
  events_.append(events);
  mouse_captured = mouse_captured && !events.focus_lost;
}

std::string Embedding::take_clipboard() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(clipboard_, {});
}

void Embedding::set_clipboard(std::string text) {
  const std::scoped_lock lock(mutex_);
  clipboard_ = std::move(text);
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
