#pragma once

#include <orrery/host/transport/endpoint.hpp>

#include <functional>
#include <mutex>
#include <thread>

namespace orrery::netplay {

using transport::Arrival;
using transport::Channel;
using transport::PeerId;

/// An endpoint with a thread of its own, so that a long frame is not taken for a long round trip,
/// or a shader that is compiling for a peer that has gone.
class Wire {
 public:
  /// With a clock there is no thread, and time passes only in pump().
  Wire(transport::Endpoint endpoint, std::function<double()> clock);

  /// The endpoint, for the length of one expression.
  class Held {
   public:
    explicit Held(Wire& wire) : lock_(wire.mutex_), endpoint_(&wire.endpoint_) {}
    transport::Endpoint* operator->() const { return endpoint_; }

   private:
    std::scoped_lock<std::mutex> lock_;
    transport::Endpoint* endpoint_;
  };
  Held operator->() { return Held(*this); }

  void pump();
  [[nodiscard]] double now() const { return clock_(); }

 private:
  std::mutex mutex_;
  transport::Endpoint endpoint_;
  std::function<double()> clock_;
  std::jthread thread_;
};

}  // namespace orrery::netplay
