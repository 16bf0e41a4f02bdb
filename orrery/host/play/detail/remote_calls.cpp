#include <orrery/host/play/detail/remote_calls.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::size_t most_calls_kept = 256;
constexpr double seconds_to_keep_calls = 5;

}  // namespace

void FrameCalls::receive(Value call) {
  received_.push_back(std::move(call));
  if (received_.size() > most_calls_kept) {
    received_.pop_front();
  }
}

void FrameCalls::before_frame(Overlay& overlay, double seconds) {
  // Not 0 for a second frame, even in a pause.
  const double passed = std::max(seconds, 1e-9);
  for (Value& call : received_) {
    call.set("age", call["age"].is_null() ? 0 : call["age"].as_number() + passed);
  }
  std::erase_if(received_,
                [](const Value& call) { return call["age"].as_number() > seconds_to_keep_calls; });
  overlay.received.assign(received_.begin(), received_.end());
}

void FrameCalls::after_frame(const Overlay& overlay) {
  const std::vector<Overlay::Request> earlier =
      overlay.requests.empty() ? decltype(requests_)() : requests_;
  for (const Overlay::Request& request : overlay.requests) {
    if (requests_.size() < most_calls_kept && !std::ranges::contains(earlier, request)) {
      requests_.push_back(request);
    }
  }
}

}  // namespace orrery::detail
