#include <orrery/sim/script/bridge.hpp>

extern "C" {

const std::uint8_t* orrery_bridge_next(const std::uint8_t* outcome, std::uint32_t size) {
  return orrery::detail::bridge_next(outcome, size);
}

const std::uint8_t* orrery_bridge_ask(const std::uint8_t* request, std::uint32_t size) {
  return orrery::detail::bridge_ask(request, size);
}

double orrery_bridge_scalar(std::int32_t function, double a, double b) {
  return orrery::detail::bridge_scalar(function, a, b);
}
}
