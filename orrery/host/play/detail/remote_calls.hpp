#pragma once

#include <orrery/world/overlay/overlay.hpp>

#include <deque>
#include <utility>

namespace orrery::detail {

/// Between `update`, which runs once a frame and remembers nothing, and the calls of ticks.
class FrameCalls {
 public:
  void receive(Value call);
  /// Gives a frame the calls of the last few seconds, each with its "age".
  void before_frame(Overlay& overlay, double seconds);
  /// One that several frames make before a tick is made once.
  void after_frame(const Overlay& overlay);
  std::vector<Overlay::Request> take_requests() { return std::exchange(requests_, {}); }

 private:
  std::deque<Value> received_;
  std::vector<Overlay::Request> requests_;
};

}  // namespace orrery::detail
